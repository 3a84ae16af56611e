// Scenes that reach most of the shaders of three.js. This runs in the browser.

import * as THREE from 'three';

const SIZE = 96;

export interface Rendering {
  pictures: Record<string, number[]>;
  /** Of all shaders that WebGL was given. */
  sourceBytes: number;
}

type Stage = { scene: THREE.Scene; renderer: THREE.WebGLRenderer };

function pattern(seed: number): THREE.DataTexture {
  const texels = Uint8Array.from({ length: 64 * 32 * 4 }, (_, index) => {
    const [x, y, channel] = [(index >> 2) % 64, index >> 8, index % 4];
    return channel === 3 ? 255 : 160 + 90 * Math.sin(x * 0.3 * (seed + channel) + y * 0.4 * seed);
  });
  const settings = { needsUpdate: true, magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter };
  return Object.assign(new THREE.DataTexture(texels, 64, 32), settings);
}

function addLights(scene: THREE.Scene, castShadow = false): void {
  const lights = [
    new THREE.DirectionalLight(0xffeedd, 1.5),
    new THREE.PointLight(0x88aaff, 20),
    new THREE.SpotLight(0xffaa88, 40, 0, 0.6, 0.4),
  ];
  for (const [index, light] of lights.entries()) {
    light.position.set(2 * index - 2, 3, 3);
    light.castShadow = castShadow;
    light.shadow.mapSize.set(128, 128);
  }
  scene.add(...lights, new THREE.HemisphereLight(0x445566, 0x221100), new THREE.AmbientLight(0x222222));
}

function addRow(scene: THREE.Scene, materials: THREE.Material[]): THREE.Mesh[] {
  return materials.map((material, index) => {
    const mesh = new THREE.Mesh(new THREE.TorusKnotGeometry(0.5, 0.22, 48, 8), material);
    mesh.position.set((index % 2) * 2 - 1, 1 - (index >> 1) * 2, 0);
    scene.add(mesh);
    return mesh;
  });
}

function shadowed(type: THREE.ShadowMapType) {
  return ({ scene, renderer }: Stage) => {
    Object.assign(renderer.shadowMap, { enabled: true, type });
    addLights(scene, true);
    // Point lights have no variance shadows.
    for (const light of scene.children) light.castShadow &&= type !== THREE.VSMShadowMap || light.type !== 'PointLight';
    const material = new THREE.MeshLambertMaterial();
    const wall = new THREE.Mesh(new THREE.PlaneGeometry(8, 8).translate(0, 0, -1), material);
    for (const mesh of [wall, ...addRow(scene, [material, material])]) mesh.castShadow = mesh.receiveShadow = true;
    scene.add(wall);
  };
}

function bentColumn(): THREE.SkinnedMesh {
  const geometry = new THREE.CylinderGeometry(0.5, 0.5, 3, 12, 12);
  const position = geometry.getAttribute('position');
  const shares = Array.from({ length: position.count }, (_, index) => position.getY(index) / 3 + 0.5);
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      shares.flatMap(() => [0, 1, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      shares.flatMap((w) => [1 - w, w, 0, 0]),
      4,
    ),
  );
  const swollen = geometry.clone().scale(2, 1, 2);
  geometry.morphAttributes = { position: [swollen.getAttribute('position')], normal: [swollen.getAttribute('normal')] };
  const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshPhongMaterial({ map: pattern(1) }));
  const [root, tip] = [new THREE.Bone(), new THREE.Bone()];
  mesh.add(root.add(tip)).bind(new THREE.Skeleton([root, tip]));
  tip.rotation.z = 0.9;
  mesh.morphTargetInfluences = [0.4];
  return mesh;
}

const SCENES: Record<string, (stage: Stage) => void> = {
  lit({ scene }) {
    addLights(scene);
    scene.fog = new THREE.Fog(0x334455, 3, 9);
    addRow(scene, [
      new THREE.MeshStandardMaterial({ roughness: 0.4, metalness: 0.3 }),
      new THREE.MeshPhongMaterial({ flatShading: true, dithering: true }),
      new THREE.MeshLambertMaterial({ side: THREE.DoubleSide, alphaHash: true, opacity: 0.8 }),
      new THREE.MeshToonMaterial({ color: 0x66cc88 }),
    ]);
  },
  shadowed: shadowed(THREE.PCFShadowMap),
  'variance shadows': shadowed(THREE.VSMShadowMap),
  textured({ scene, renderer }) {
    addLights(scene);
    renderer.toneMapping = THREE.ACESFilmicToneMapping;
    const [map, other] = [pattern(1), pattern(2)];
    const maps = { map, normalMap: other, aoMap: other, emissiveMap: other, emissive: 0x222222, lightMap: map };
    addRow(scene, [
      new THREE.MeshStandardMaterial({ ...maps, roughnessMap: other, metalnessMap: map, metalness: 0.5 }),
      new THREE.MeshPhongMaterial({
        map,
        bumpMap: other,
        specularMap: other,
        displacementMap: map,
        displacementScale: 0.1,
      }),
      new THREE.MeshBasicMaterial({ map, alphaMap: other, alphaTest: 0.4 }),
      new THREE.MeshMatcapMaterial({ matcap: map }),
    ]);
  },
  physical({ scene, renderer }) {
    addLights(scene);
    renderer.toneMapping = THREE.AgXToneMapping;
    const sky = Object.assign(pattern(1), { mapping: THREE.EquirectangularReflectionMapping });
    scene.environment = scene.background = sky;
    const layers = { clearcoat: 1, sheen: 1, sheenColor: 0xff8800, iridescence: 1, anisotropy: 0.6 };
    addRow(scene, [
      new THREE.MeshPhysicalMaterial({ ...layers, roughness: 0.3 }),
      new THREE.MeshPhysicalMaterial({ transmission: 1, thickness: 0.5, dispersion: 2, roughness: 0.1 }),
      new THREE.MeshBasicMaterial({ envMap: sky }),
    ]);
  },
  skinned({ scene }) {
    addLights(scene);
    scene.add(bentColumn());
  },
  'instances, points, lines and sprites'({ scene, renderer }) {
    renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 1, 0).normalize(), 1)];
    scene.background = pattern(3);
    const ball = new THREE.SphereGeometry(0.6, 12, 8);
    const instances = new THREE.InstancedMesh(ball, new THREE.MeshNormalMaterial(), 2);
    for (const x of [0, 1]) instances.setMatrixAt(x, new THREE.Matrix4().makeTranslation(2 * x - 1, -1, 0));
    const dashes = new THREE.LineDashedMaterial({ dashSize: 0.2, gapSize: 0.1 });
    scene.add(
      instances,
      new THREE.Points(ball.clone().translate(-1, 1, 0), new THREE.PointsMaterial({ size: 0.2, map: pattern(1) })),
      new THREE.Line(ball.clone().translate(1, 1, 0), dashes).computeLineDistances(),
      new THREE.Sprite(new THREE.SpriteMaterial({ map: pattern(2), rotation: 0.5 })),
    );
  },
};

/** `ShaderLib` took its texts from `ShaderChunk` when the library was loaded, so both are changed. */
export function replaceChunks(chunks: Record<string, string>): void {
  const replacements = new Map(Object.entries(THREE.ShaderChunk).map(([name, text]) => [text, chunks[name]]));
  for (const shader of Object.values(THREE.ShaderLib)) {
    shader.vertexShader = replacements.get(shader.vertexShader) ?? '';
    shader.fragmentShader = replacements.get(shader.fragmentShader) ?? '';
  }
  Object.assign(THREE.ShaderChunk, chunks);
}

export function renderScenes(): Rendering {
  const rendering: Rendering = { pictures: {}, sourceBytes: 0 };
  const camera = new THREE.PerspectiveCamera(50, 1, 0.5, 20).translateZ(5);
  for (const [name, arrange] of Object.entries(SCENES)) {
    const [scene, renderer] = [new THREE.Scene(), new THREE.WebGLRenderer()];
    renderer.setSize(SIZE, SIZE);
    arrange({ scene, renderer });
    renderer.render(scene, camera);
    const [gl, pixels] = [renderer.getContext(), new Uint8Array(SIZE * SIZE * 4)];
    gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    rendering.pictures[name] = [...pixels];
    const shaders = renderer.info.programs?.flatMap(({ vertexShader, fragmentShader }) => [
      vertexShader,
      fragmentShader,
    ]);
    for (const shader of shaders ?? []) rendering.sourceBytes += gl.getShaderSource(shader)?.length ?? 0;
    renderer.dispose();
  }
  return rendering;
}
