// A texture for each type of sampler. WebGL refuses to draw if samplers of two types share a unit.

const SIDE = 16;

type Texels = 'colour' | 'signed' | 'unsigned' | 'depth';

/** The types of samplers, with the target and the texels that each needs. WebGL 1 has the first two. */
function kindsOf(gl: WebGL2RenderingContext): Map<GLenum, [target: GLenum, Texels]> {
  const { TEXTURE_2D: plane, TEXTURE_CUBE_MAP: cube, TEXTURE_3D: volume, TEXTURE_2D_ARRAY: layers } = gl;
  return new Map([
    [gl.SAMPLER_2D, [plane, 'colour']],
    [gl.SAMPLER_CUBE, [cube, 'colour']],
    [gl.SAMPLER_3D, [volume, 'colour']],
    [gl.SAMPLER_2D_ARRAY, [layers, 'colour']],
    [gl.SAMPLER_2D_SHADOW, [plane, 'depth']],
    [gl.SAMPLER_CUBE_SHADOW, [cube, 'depth']],
    [gl.SAMPLER_2D_ARRAY_SHADOW, [layers, 'depth']],
    [gl.INT_SAMPLER_2D, [plane, 'signed']],
    [gl.INT_SAMPLER_CUBE, [cube, 'signed']],
    [gl.INT_SAMPLER_3D, [volume, 'signed']],
    [gl.INT_SAMPLER_2D_ARRAY, [layers, 'signed']],
    [gl.UNSIGNED_INT_SAMPLER_2D, [plane, 'unsigned']],
    [gl.UNSIGNED_INT_SAMPLER_CUBE, [cube, 'unsigned']],
    [gl.UNSIGNED_INT_SAMPLER_3D, [volume, 'unsigned']],
    [gl.UNSIGNED_INT_SAMPLER_2D_ARRAY, [layers, 'unsigned']],
  ]);
}

function chequers(layers: number): number[] {
  return Array.from({ length: SIDE * SIDE * layers }, (_, index) => {
    const [x, y] = [index % SIDE, Math.floor(index / SIDE) % SIDE];
    const light = (x + y) % 2 ? 1 : 0.6;
    return [(70 + x * 12) * light, (70 + y * 12) * light, 220 * light, 255];
  }).flat();
}

type Image = [internalFormat: GLenum, format: GLenum, type: GLenum, data: ArrayBufferView];

function imageOf(gl: WebGL2RenderingContext, texels: Texels, values: number[]): Image {
  if (texels === 'colour') return [gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.from(values)];
  if (texels === 'unsigned') return [gl.RGBA8UI, gl.RGBA_INTEGER, gl.UNSIGNED_BYTE, Uint8Array.from(values)];
  if (texels === 'signed') return [gl.RGBA16I, gl.RGBA_INTEGER, gl.SHORT, Int16Array.from(values)];
  const depths = Uint16Array.from(values.filter((_, index) => index % 4 === 0).map((red) => red * 257));
  return [gl.DEPTH_COMPONENT16, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT, depths];
}

/** Binds a texture for samplers of this type, and returns its unit. `undefined` if the type is no sampler. */
export function bindTextureFor(gl: WebGL2RenderingContext, sampler: GLenum): number | undefined {
  const kinds = kindsOf(gl);
  const kind = kinds.get(sampler);
  if (!kind) return undefined;
  const [[target, texels], unit] = [kind, [...kinds.keys()].indexOf(sampler)];
  const isDeep = target !== gl.TEXTURE_2D && target !== gl.TEXTURE_CUBE_MAP;
  const [internal, format, type, data] = imageOf(gl, texels, chequers(isDeep ? SIDE : 1));
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(target, gl.createTexture());
  const faces = Array.from({ length: 6 }, (_, face) => gl.TEXTURE_CUBE_MAP_POSITIVE_X + face);
  for (const face of target === gl.TEXTURE_CUBE_MAP ? faces : [target]) {
    if (isDeep) gl.texImage3D(face, 0, internal, SIDE, SIDE, SIDE, 0, format, type, data);
    else gl.texImage2D(face, 0, internal, SIDE, SIDE, 0, format, type, data);
  }
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  if (texels === 'colour') gl.generateMipmap(target);
  else gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  if (texels === 'depth') gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  return unit;
}
