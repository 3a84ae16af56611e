export const SIZE = 48;

/** @type {Record<string, number[]>} */
export const pictures = {};

/**
 * @param {string} name
 * @param {WebGLRenderingContext | WebGL2RenderingContext} gl
 */
export function capture(name, gl) {
  const pixels = new Uint8Array(SIZE * SIZE * 4);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  pictures[name] = [...pixels];
}
