//! mpv, LÖVE and the JavaScript player of ISF draw the same pictures from our outputs as from the sources.

use std::fs;

use serde_json::json;

use super::chromium::text_of_page;
use crate::sandbox::{Run, Sandbox, files_below, optimized, repository};

const LEVELS: [&str; 4] = ["-O0", "-Os", "-Oz", "-O2"];

/// `draw` gives the bytes of a picture. The shaders lie in `tests/hosts/FOLDER`.
fn compare(folder: &str, draw: impl Fn(&str) -> Vec<u8>) {
    let folder = repository().join("tests/hosts").join(folder);
    let mut pictures = Vec::new();
    for name in files_below(&folder).iter().filter_map(|name| name.to_str()) {
        let source = fs::read_to_string(folder.join(name)).unwrap();
        let expected = draw(&source);
        assert!(expected.chunks(4).any(|pixel| pixel != &expected[..4]), "{name} draws nothing");
        for level in LEVELS {
            let code = optimized(name, &source, level);
            assert!(code.len() < source.len());
            let found = draw(&code);
            let gap = found.iter().zip(&expected).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(found.len() == expected.len() && gap <= Some(1), "{name} at {level} differs by {gap:?}:\n{code}");
        }
        // A host that fell back to its own shader would draw the same for each.
        assert!(!pictures.contains(&expected), "{name} has no effect");
        pictures.push(expected);
    }
    assert!(pictures.len() > 1);
}

fn under_xvfb(sandbox: &Sandbox, line: &str) -> Vec<u8> {
    let mut command = sandbox.command("xvfb-run");
    command.args(["--auto-servernum", "timeout", "120"]).args(line.split_whitespace());
    let run = Run::of(command.env("LIBGL_ALWAYS_SOFTWARE", "1").env("HOME", sandbox.path(""))).exits(0);
    let log = run.stdout + &run.stderr;
    assert!(!log.contains("error:") && !log.contains("shader"), "{log}");
    fs::read(sandbox.path("picture")).unwrap_or_else(|_| panic!("no picture:\n{log}"))
}

const SCREENSHOT: &str = "mp.register_event('playback-restart', function()
    local file = io.open('picture', 'wb')
    file:write(mp.command_native({ 'screenshot-raw', 'window' }).data)
    file:close()
    mp.command('quit')
end)";

fn drawn_by_mpv(output: &str, shader: &str) -> Vec<u8> {
    let pixels = (0..64 * 64_u32).flat_map(|at| [at % 64 * 4, at / 64 * 4, at * at / 7].map(|value| value as u8));
    let image: Vec<u8> = b"P6 64 64 255\n".iter().copied().chain(pixels).collect();
    let sandbox = Sandbox::new().with("in.ppm", image).with("own.hook", shader).with("shot.lua", SCREENSHOT);
    let options = "--no-config --msg-level=all=error --gpu-api=opengl --gpu-context=x11egl --gpu-sw=yes --dither=no \
        --pause --no-osc --osd-level=0 --geometry=128x128 --glsl-shader=own.hook --script=shot.lua in.ppm";
    under_xvfb(&sandbox, &format!("mpv --vo={output} {options}"))
}

#[test]
#[ignore = "needs mpv and xvfb-run"]
fn mpv_draws_the_same() {
    compare("mpv", |shader| drawn_by_mpv("gpu", shader));
}

const GAME: &str = "function love.errorhandler(message) print(message) os.exit(1) end
function love.load()
    local pixels = love.image.newImageData(32, 32)
    pixels:mapPixel(function(x, y) return x / 31, y / 31, x * y % 7 / 7, 1 end)
    local image, canvas = love.graphics.newImage(pixels), love.graphics.newCanvas(64, 64)
    local shader = love.graphics.newShader('own.glsl')
    shader:send('amount', 0.6)
    shader:send('mask', image)
    love.graphics.setCanvas(canvas)
    love.graphics.setShader(shader)
    love.graphics.draw(image, 0, 0, 0, 2)
    love.graphics.setCanvas()
    local file = io.open('picture', 'wb')
    file:write(canvas:newImageData():getString())
    file:close()
    love.event.quit()
end";

#[test]
#[ignore = "needs love and xvfb-run"]
fn love_draws_the_same() {
    compare("love", |shader| {
        let silent = "function love.conf(t) t.modules.audio = false t.modules.sound = false end";
        under_xvfb(&Sandbox::new().with("main.lua", GAME).with("conf.lua", silent).with("own.glsl", shader), "love .")
    });
}

/// Loads the CommonJS `modules` of the player, and writes the picture of `shader` into the page.
const PLAYER: &str = "
const load = path => {
    const module = { exports: {} };
    new Function('module', 'exports', 'require', modules[path.split('/').pop().replace('.js', '')])(module, module.exports, load);
    return module.exports;
};
const [image, canvas] = [0, 1].map(() => Object.assign(document.createElement('canvas'), { width: 32, height: 32 }));
const pixels = Uint8ClampedArray.from({ length: 4096 }, (_, at) => at % 4 == 3 ? 255 : at * at / 64 % 256);
image.getContext('2d').putImageData(new ImageData(pixels, 32), 0, 0);
const gl = canvas.getContext('webgl');
const renderer = new (load('main').Renderer)(gl);
renderer.loadSource(shader);
if (renderer.valid) {
    // The first frame takes the image's texture unit, and a pass reads what the last frame left in its target.
    for (let frame = 0; frame < 4; frame++) {
        renderer.setValue('inputImage', image);
        renderer.draw(canvas);
    }
    gl.readPixels(0, 0, 32, 32, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
}
document.body.textContent = renderer.valid ? `\\n[${pixels}]\\n` : JSON.stringify(renderer.error.message);
";

#[test]
#[ignore = "needs npm and Chromium"]
fn the_isf_player_draws_the_same() {
    let package = Sandbox::new();
    let tarball = package.tool("npm", "pack --silent interactive-shader-format@2.9.0").ok();
    package.tool("tar", &format!("-xzf {tarball}")).ok();
    let paths =
        package.list("package").into_iter().filter(|path| path.starts_with("lib/") || path.starts_with("vendor/"));
    let module = |path: String| {
        let name = path.rsplit('/').next().unwrap().replace(".js", "");
        (name, json!(package.read(format!("package/{path}"))))
    };
    let modules = json!(paths.map(module).collect::<serde_json::Map<_, _>>());
    compare("isf", |shader| {
        let page = text_of_page(&format!("const modules = {modules}, shader = {};{PLAYER}", json!(shader)));
        page.lines().find_map(|line| serde_json::from_str(line).ok()).unwrap_or_else(|| panic!("{page}\n{shader}"))
    });
}
