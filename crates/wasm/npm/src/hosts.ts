/** The names that the option `host` takes, as `--list-hosts` prints them. */
export const hosts = [
  'three',
  'postprocessing',
  'gdshader',
  'bgfx',
  'libretro',
  'mpv',
  'isf',
  'sokol',
  'godot',
  'hazel',
  'iris',
  'wallpaper-engine',
  'love',
  'gl-transitions',
  'glslviewer',
  'processing',
  'shadertoy',
] as const;

/** A program whose ways with shaders are known. */
export type Host = (typeof hosts)[number];
