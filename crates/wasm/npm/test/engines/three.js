// The ways in which three.js and postprocessing put an author's text together.

import * as POST from 'postprocessing';
import * as THREE from 'three';
import { capture, pictures, SIZE } from './pictures.js';
import swirl from './swirl.frag';

const renderer = new THREE.WebGLRenderer();
renderer.setSize(SIZE, SIZE);
const camera = new THREE.PerspectiveCamera(50, 1, 1, 8).translateZ(3);

/** @param {THREE.Material} material */
function sceneWith(material) {
  const light = new THREE.DirectionalLight(0xffffff, 3).translateZ(3).translateX(2);
  return new THREE.Scene().add(light, new THREE.Mesh(new THREE.TorusKnotGeometry(0.7, 0.3, 48, 8), material));
}

/**
 * @param {string} name
 * @param {THREE.Material} material
 */
function draw(name, material) {
  renderer.render(sceneWith(material), camera);
  capture(name, renderer.getContext());
}

/**
 * @param {string} name
 * @param {POST.Effect[]} effects
 */
function filter(name, ...effects) {
  const composer = new POST.EffectComposer(renderer);
  composer.addPass(new POST.RenderPass(sceneWith(new THREE.MeshNormalMaterial()), camera));
  composer.addPass(new POST.EffectPass(camera, ...effects));
  composer.render(0);
  capture(name, renderer.getContext());
}

// Two sources, each with a `main` and a helper, end up in one shader.
const [bulge, sway] = [
  /* glsl */ `float bulge(float y) { float s = sin(y * 4.0); return s * s * 0.2 + s * 0.05; }
    void main() { moved.x += bulge(position.y) + bulge(position.z) + bulge(position.x); }`,
  /* glsl */ `float sway(float x) { float s = cos(x * 3.0); return s * s * 0.1 - s * 0.1; }
    void main() { moved.y += sway(position.x) + sway(position.z) + sway(position.y); }`,
];
const vertexShader = `vec3 moved; varying vec3 vNormal;
  ${bulge.replace('main', 'first')}
  ${sway.replace('main', 'second')}
  void main() {
    moved = position; vNormal = normal; first(); second();
    gl_Position = projectionMatrix * modelViewMatrix * vec4(moved, 1.0);
  }`;
const chunks = /* glsl */ `varying vec3 vNormal; vec3 shade() { return vNormal * 0.5 + 0.5; }
`.concat(/* glsl */ `#define DIM 0.75
  void main() {
    gl_FragColor = vec4(shade() * DIM, 1.0);
    #include <colorspace_fragment>
  }`);
draw('joined sources', new THREE.ShaderMaterial({ vertexShader, fragmentShader: chunks }));

const patched = new THREE.MeshStandardMaterial({ color: 0x66aacc });
patched.onBeforeCompile = (shader) => {
  shader.fragmentShader = shader.fragmentShader
    .replace('void main() {', /* glsl */ `float band(float y) { return step(3.0, mod(y, 6.0)); }\nvoid main() {`)
    .replace('vec3 totalEmissiveRadiance = emissive;', 'vec3 totalEmissiveRadiance = vec3(0.2, 0.0, 0.0);')
    .replace(
      '#include <color_fragment>',
      /* glsl */ `
      float stripe = band(gl_FragCoord.y);
      diffuseColor.g *= stripe;
      #include <color_fragment>`,
    );
};
draw('a patched material', patched);

const uniforms = new Map([['twist', new THREE.Uniform(0.8)]]);
filter('an effect that moves its place', new POST.Effect('swirl', swirl, { uniforms }));

const byDepth = /* glsl */ `
  void mainImage(const in vec4 inputColor, const in vec2 uv, const in float depth, out vec4 outputColor) {
    outputColor = vec4(inputColor.rg, depth * uv.x, 1.0);
  }`;
filter('an effect that reads depth', new POST.Effect('depth', byDepth, { attributes: POST.EffectAttribute.DEPTH }));

const warm = /* glsl */ `const mat2 WARM = mat2(0.9, 0.2, 0.3, 0.6);
  void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
    outputColor = vec4(WARM * inputColor.rg, (uv * WARM).x, 1.0);
  }`;
const cool = /* glsl */ `const mat2 COOL = mat2(0.4, 0.1, 0.5, 0.9);
  void mainImage(const in vec4 inputColor, const in vec2 uv, out vec4 outputColor) {
    outputColor = vec4((uv * COOL).y, COOL * inputColor.gb, 1.0);
  }`;
filter('two effects in one pass', new POST.Effect('warm', warm), new POST.Effect('cool', cool));

filter('its own effects', new POST.PixelationEffect(3), new POST.SepiaEffect(), new POST.DotScreenEffect());
filter('its own convolutions', new POST.ChromaticAberrationEffect(), new POST.ToneMappingEffect());
filter('its own antialiasing', new POST.FXAAEffect(), new POST.HueSaturationEffect({ hue: 1 }));

Object.assign(globalThis, { result: pictures });
