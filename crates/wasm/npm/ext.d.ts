// Types for imports of shader files. Add "glsl-opt/ext" to `types` in tsconfig.json.

declare module '*.glsl' {
  const shader: string;
  export default shader;
}

declare module '*.vert' {
  const shader: string;
  export default shader;
}

declare module '*.frag' {
  const shader: string;
  export default shader;
}

declare module '*.vs' {
  const shader: string;
  export default shader;
}

declare module '*.fs' {
  const shader: string;
  export default shader;
}

declare module '*.wgsl' {
  const shader: string;
  export default shader;
}

declare module '*.slang' {
  const shader: string;
  export default shader;
}
