// The shaders of three.js's addons and the effects of postprocessing, drawn with other texts in place of their own.

import * as POST from 'postprocessing';
import * as THREE from 'three';
import { BokehShader } from 'three/addons/shaders/BokehShader.js';
import { ColorifyShader } from 'three/addons/shaders/ColorifyShader.js';
import { DotScreenShader } from 'three/addons/shaders/DotScreenShader.js';
import { FXAAShader } from 'three/addons/shaders/FXAAShader.js';
import { HalftoneShader } from 'three/addons/shaders/HalftoneShader.js';
import { HueSaturationShader } from 'three/addons/shaders/HueSaturationShader.js';
import { KaleidoShader } from 'three/addons/shaders/KaleidoShader.js';
import { LuminosityShader } from 'three/addons/shaders/LuminosityShader.js';
import { SobelOperatorShader } from 'three/addons/shaders/SobelOperatorShader.js';
import { VignetteShader } from 'three/addons/shaders/VignetteShader.js';
import { capture, pictures, SIZE } from '../engines/pictures.js';

/** It uses every name that the `three` host declares without a condition. */
const EveryName = {
  uniforms: {},
  vertexShader: `varying vec3 vShade;
    void main() {
      vec4 world = modelMatrix * vec4(position, 1.0);
      vShade = normalMatrix * normal + vec3(uv, 0.0) + (isOrthographic ? world.xyz : cameraPosition * 0.1);
      gl_Position = projectionMatrix * (modelViewMatrix * vec4(position, 1.0) + viewMatrix * world * 0.0);
    }`,
  fragmentShader: `varying vec3 vShade;
    void main() {
      vec3 mapped = toneMapping(vShade) + LinearToneMapping(vShade) + ReinhardToneMapping(vShade)
        + CineonToneMapping(vShade) + ACESFilmicToneMapping(vShade) + AgXToneMapping(vShade)
        + NeutralToneMapping(vShade) + CustomToneMapping(vShade);
      vec4 color = vec4(saturate(mapped / 8.0 * toneMappingExposure), luminance(cameraPosition) + viewMatrix[3].w);
      gl_FragColor = linearToOutputTexel(LinearTransferOETF(sRGBTransferEOTF(sRGBTransferOETF(color))));
    }`,
};

export const materials = {
  BokehShader,
  ColorifyShader,
  DotScreenShader,
  EveryName,
  FXAAShader,
  HalftoneShader,
  HueSaturationShader,
  KaleidoShader,
  LuminosityShader,
  SobelOperatorShader,
  VignetteShader,
};

/** It uses every name that the `postprocessing` host adds. */
const everyName = `void mainImage(const in vec4 inputColor, const in vec2 uv, const in float depth, out vec4 outputColor) {
  vec3 color = HSLToRGB(RGBToHSL(sRGBToLinear(texture2D(inputBuffer, vUv + texelSize)).rgb)) + HueToRGB(RGBToHCV(inputColor.rgb).x);
  color += unpackRGBToNormal(packNormalToRGB(transformDirection(pow2(color), viewMatrix))) * whiteComplement(uv.x);
  float sum = pow2(uv.x) + pow3(uv.y) + pow4(aspect) + max3(color) + average(color) + precisionSafeLength(color)
    + unpackRGBAToDepth(packDepthToRGBA(depth)) + unpackRGBToDepth(packDepthToRGB(uv.x)) + unpackRGToDepth(packDepthToRG(uv.y))
    + unpackRGBAToFloat(packFloatToRGBA(readDepth(uv))) + unpackRGBATo2Half(pack2HalfToRGBA(equirectUv(color * 0.1))).x
    + viewZToOrthographicDepth(orthographicDepthToViewZ(depth, cameraNear, cameraFar), cameraNear, cameraFar)
    + viewZToPerspectiveDepth(perspectiveDepthToViewZ(depth, cameraNear, cameraFar), cameraNear, cameraFar)
    + float(isPerspectiveMatrix(viewMatrix)) + getViewZ(depth) * EPSILON + rand(resolution) * time + texture2D(depthBuffer, uv).r;
  outputColor = vec4(color * 0.3 + sum * 0.01 * (PI + PI2 + PI_HALF) * RECIPROCAL_PI * RECIPROCAL_PI2, 1.0);
}`;

export const effects: Record<string, () => POST.Effect> = {
  aberration: () => new POST.ChromaticAberrationEffect(),
  antialiasing: () => new POST.FXAAEffect(),
  contrast: () => new POST.BrightnessContrastEffect({ contrast: 0.3 }),
  depth: () => new POST.DepthEffect(),
  dots: () => new POST.DotScreenEffect(),
  everyName: () => new POST.Effect('every name', everyName, { attributes: POST.EffectAttribute.DEPTH }),
  grid: () => new POST.GridEffect({ scale: 0.2 }),
  hue: () => new POST.HueSaturationEffect({ hue: 1 }),
  lens: () => new POST.LensDistortionEffect(),
  pixelation: () => new POST.PixelationEffect(3),
  scanlines: () => new POST.ScanlineEffect(),
  toneMapping: () => new POST.ToneMappingEffect(),
  vignette: () => new POST.VignetteEffect(),
};

/** `texts` gives the text to use for a source, if it is not the source itself. */
export function drawAll(texts: Record<string, string>): Record<string, number[]> {
  const textFor = (source: string) => texts[source] ?? source;
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIZE, SIZE);
  renderer.toneMapping = THREE.ReinhardToneMapping;
  const camera = new THREE.PerspectiveCamera(50, 1, 1, 8).translateZ(3);
  const sceneWith = (material: THREE.Material) =>
    new THREE.Scene().add(new THREE.Mesh(new THREE.TorusKnotGeometry(0.7, 0.3, 48, 8), material));
  const bytes = Uint8Array.from({ length: 16 * 16 * 4 }, (_, at) => (at * at) / 7);
  const texture = Object.assign(new THREE.DataTexture(bytes, 16, 16), { needsUpdate: true });

  for (const [name, shader] of Object.entries(materials)) {
    const [vertexShader, fragmentShader] = [textFor(shader.vertexShader), textFor(shader.fragmentShader)];
    const uniforms = { ...shader.uniforms, tDiffuse: { value: texture }, tColor: { value: texture } };
    const defines = 'defines' in shader ? shader.defines : {};
    const sized = { ...uniforms, resolution: { value: new THREE.Vector2(16, 16) } };
    renderer.render(
      sceneWith(new THREE.ShaderMaterial({ vertexShader, fragmentShader, uniforms: sized, defines })),
      camera,
    );
    capture(name, renderer.getContext());
  }
  for (const [name, make] of Object.entries(effects)) {
    const effect = make();
    const vertexShader = effect.getVertexShader();
    Object.assign(effect, {
      fragmentShader: textFor(effect.getFragmentShader()),
      vertexShader: vertexShader && textFor(vertexShader),
    });
    const composer = new POST.EffectComposer(renderer);
    composer.addPass(new POST.RenderPass(sceneWith(new THREE.MeshNormalMaterial()), camera));
    composer.addPass(new POST.EffectPass(camera, effect));
    composer.render(0);
    capture(name, renderer.getContext());
  }
  return pictures;
}
