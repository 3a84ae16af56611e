// Gives each uniform of a program a value that follows from its name and type.

import { bindTextureFor } from './textures.ts';

type Context = WebGL2RenderingContext;

/** The mouse is a share of the picture's width and height. */
export interface Moment {
  seconds: number;
  mouse: [x: number, y: number];
}

export interface Scene extends Moment {
  width: number;
  height: number;
}

/** `suffix` is that of WebGL's setter: `f`, `i` or `ui`. */
interface Shape {
  suffix: string;
  columns: number;
  rows: number;
}

function shapesOf(gl: Context): Map<GLenum | undefined, Shape> {
  const constants = gl as unknown as Record<string, GLenum | undefined>;
  const shapes = new Map<GLenum | undefined, Shape>();
  for (const [name, suffix] of Object.entries({ FLOAT: 'f', INT: 'i', BOOL: 'i', UNSIGNED_INT: 'ui' })) {
    for (const rows of [1, 2, 3, 4]) {
      shapes.set(constants[rows === 1 ? name : `${name}_VEC${rows}`], { suffix, columns: 1, rows });
    }
  }
  for (const columns of [2, 3, 4]) {
    for (const rows of [2, 3, 4]) {
      shapes.set(constants[`FLOAT_MAT${sidesOf(columns, rows)}`], { suffix: 'f', columns, rows });
    }
  }
  return shapes;
}

function sidesOf(columns: number, rows: number): string {
  return columns === rows ? `${rows}` : `${columns}x${rows}`;
}

function vectorFor(name: string, { seconds, mouse: [x, y], width, height }: Scene): number[] {
  if (/resolution|viewport/i.test(name)) return [width, height, 1, 1];
  if (/mouse/i.test(name)) return [x * width, y * height, 0, 0];
  if (/delta/i.test(name)) return [1 / 60, 0, 0, 0];
  if (/time/i.test(name)) return [seconds, seconds, seconds, seconds];
  if (/framerate/i.test(name)) return [60, 0, 0, 0];
  if (/frame/i.test(name)) return [Math.floor(seconds * 60), 0, 0, 0];
  return [0.5, 0.6, 0.7, 1];
}

/** The columns of one element. A matrix is the identity. */
function columnsFor(name: string, { suffix, columns, rows }: Shape, scene: Scene): number[][] {
  const vector = vectorFor(name, scene).map((value) => (suffix === 'f' ? value : Math.ceil(value)));
  const column = (index: number) => (columns === 1 ? vector : vector.map((_, row) => Number(row === index)));
  return Array.from({ length: columns }, (_, index) => column(index).slice(0, rows));
}

/** Returns a function that sets all uniforms of `program`, which must be in use. */
export function prepareUniforms(gl: Context, program: WebGLProgram): (scene: Scene) => void {
  const [shapes, blocks] = [shapesOf(gl), blocksOf(gl, program)];
  const count: number = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS);
  const setters = Array.from({ length: count }, (_, index): ((scene: Scene) => void) => {
    const { name, type, size } = gl.getActiveUniform(program, index) as WebGLActiveInfo;
    const [at, shape] = [gl.getUniformLocation(program, name), shapes.get(type)];
    if (!shape) {
      const units = Array(size).fill(bindTextureFor(gl, type) ?? 0);
      return () => gl.uniform1iv(at, units);
    }
    const { suffix, columns, rows } = shape;
    if (!at && blocks.length > 0) {
      const write = memberWriter(gl, program, index, blocks, shape);
      return (scene) => write(columnsFor(name, shape, scene), size);
    }
    const setter = columns === 1 ? `uniform${rows}${suffix}v` : `uniformMatrix${sidesOf(columns, rows)}fv`;
    const set = (gl[setter as keyof Context] as (...args: unknown[]) => void).bind(gl, at);
    return (scene) => {
      const values = Array(size)
        .fill(columnsFor(name, shape, scene))
        .flat(2);
      columns === 1 ? set(values) : set(false, values);
    };
  });
  return (scene) => {
    for (const set of setters) set(scene);
    blocks.forEach(({ buffer, bytes }, index) => {
      gl.bindBufferBase(gl.UNIFORM_BUFFER, index, buffer);
      gl.bufferData(gl.UNIFORM_BUFFER, bytes, gl.DYNAMIC_DRAW);
    });
  };
}

interface Block {
  buffer: WebGLBuffer;
  bytes: ArrayBuffer;
}

function blocksOf(gl: Context, program: WebGLProgram): Block[] {
  const count: number = gl.ACTIVE_UNIFORM_BLOCKS ? gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS) : 0;
  return Array.from({ length: count }, (_, index) => {
    gl.uniformBlockBinding(program, index, index);
    const size: number = gl.getActiveUniformBlockParameter(program, index, gl.UNIFORM_BLOCK_DATA_SIZE);
    return { buffer: gl.createBuffer(), bytes: new ArrayBuffer(size) };
  });
}

function memberWriter(gl: Context, program: WebGLProgram, index: number, blocks: Block[], { suffix }: Shape) {
  const fact = (name: GLenum): number => gl.getActiveUniforms(program, [index], name)[0];
  const bytes = blocks[fact(gl.UNIFORM_BLOCK_INDEX)]?.bytes ?? new ArrayBuffer(0);
  const cells = suffix === 'f' ? new Float32Array(bytes) : new Int32Array(bytes);
  const start = fact(gl.UNIFORM_OFFSET) / 4;
  const [arrayStride, matrixStride] = [fact(gl.UNIFORM_ARRAY_STRIDE) / 4, fact(gl.UNIFORM_MATRIX_STRIDE) / 4];
  const [columnStride, rowStride] =
    matrixStride && fact(gl.UNIFORM_IS_ROW_MAJOR) ? [1, matrixStride] : [matrixStride, 1];
  return (columns: number[][], size: number) => {
    for (let element = 0; element < size; element++) {
      for (const [column, values] of columns.entries()) {
        for (const [row, value] of values.entries()) {
          cells[start + element * arrayStride + column * columnStride + row * rowStride] = value;
        }
      }
    }
  };
}
