// luma.gl reads a module's uniform block, joins modules, and injects code into `main`.

import { luma } from '@luma.gl/core';
import { webgl2Adapter } from '@luma.gl/core/webgl';
import { Model, ShaderInputs } from '@luma.gl/engine';
import { fp32, random } from '@luma.gl/shaders';
import { capture, pictures, SIZE } from './pictures.js';

const stripes = {
  name: 'stripes',
  uniformTypes: /** @type {const} */ ({ count: 'f32', floor: 'f32', tint: 'vec3<f32>' }),
  fs: /* glsl */ `
    layout(std140) uniform stripesUniforms {
      float count;
      float floor;
      vec3 tint;
    } stripes;

    vec3 stripes_colour(vec2 place) {
      float wave = fract(place.x * stripes.count);
      return stripes.tint * max(wave, stripes.floor) + place.y * 0.5;
    }`,
};

const vs = /* glsl */ `#version 300 es
  out vec2 place;
  void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
  }`;

const fs = /* glsl */ `#version 300 es
  precision highp float;
  in vec2 place;
  out vec4 colour;
  void main() {
    float grain = random(vec3(12.0, 78.0, 151.0), 0.0);
    colour = vec4(stripes_colour(place), 1.0);
  }`;

const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
const createCanvasContext = { canvas, autoResize: false };
const device = await luma.createDevice({ type: 'webgl', adapters: [webgl2Adapter], createCanvasContext });
const shaderInputs = new ShaderInputs({ stripes });
shaderInputs.setProps({ stripes: { count: 3, floor: 0.2, tint: [0.9, 0.5, 0.1] } });
const plugins = [{ name: 'grain', injections: { 'fs:#main-end': 'colour.b += grain * 0.25;' } }];
const model = new Model(device, { vs, fs, modules: [fp32, random, stripes], shaderInputs, plugins, vertexCount: 3 });
const pass = device.beginRenderPass({ clearColor: [0, 0, 0, 1] });
while (!model.draw(pass)) await new Promise((later) => setTimeout(later, 20));
pass.end();
capture('a module and an injection', /** @type {WebGL2RenderingContext} */ (canvas.getContext('webgl2')));

Object.assign(globalThis, { result: pictures });
