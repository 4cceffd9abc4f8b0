//! Each `ff_` input has the value that the driver gives to the built-in it stands for.

use super::holding;

const MATERIAL: &str =
    "newmtl m\nKa .1 .2 .3\nKd .4 .5 .6\nKs .7 .8 .9\nKe .15 .25 .35\nNs 42\nd .75\n";
const WALL: &str =
    "mtllib wall.mtl\nusemtl m\nv -50 -50 0\nv 50 -50 0\nv 50 50 0\nv -50 50 0\nf 1 2 3 4\n";

fn expressions() -> Vec<String> {
    let mut all = Vec::new();
    let mut add = |owners: &str, parts: &str| {
        for owner in owners.split(' ') {
            all.extend(parts.split(' ').map(|part| format!("gl_{owner}{part}")));
        }
    };
    for form in ["", "Inverse", "Transpose", "InverseTranspose"] {
        let names =
            "ModelViewMatrix@ ProjectionMatrix@ ModelViewProjectionMatrix@ TextureMatrix@[3]";
        add(&names.replace('@', form), "[0] [1] [2] [3]");
    }
    add("NormalScale MaxLights MaxClipPlanes MaxTextureCoords", "");
    add("ClipPlane TextureEnvColor EyePlaneS EyePlaneT EyePlaneR EyePlaneQ", "[1]");
    add("ObjectPlaneS ObjectPlaneT ObjectPlaneR ObjectPlaneQ", "[0]");
    add("FrontMaterial BackMaterial", ".emission .ambient .diffuse .specular .shininess");
    add(
        "LightSource[0] LightSource[1] LightSource[7]",
        ".ambient .diffuse .specular .position .halfVector .spotDirection.xyzz .spotExponent \
         .spotCutoff .constantAttenuation .linearAttenuation .quadraticAttenuation",
    );
    add("LightModel", ".ambient");
    add("FrontLightModelProduct BackLightModelProduct", ".sceneColor");
    add(
        "FrontLightProduct[0] BackLightProduct[0] FrontLightProduct[2]",
        ".ambient .diffuse .specular",
    );
    add("Fog", ".color .density .start .end .scale");
    add(
        "Point",
        ".size .sizeMin .fadeThresholdSize .distanceConstantAttenuation \
         .distanceLinearAttenuation .distanceQuadraticAttenuation",
    );
    add("DepthRange", ".near .far .diff");
    all
}

#[test]
fn every_uniform_of_the_fixed_function_state() {
    assert_same(&expressions());
    // Mesa 22 itself gives wrong columns of this one in a shader that reads all the others too.
    assert_same(&[0, 1, 2].map(|column| format!("gl_NormalMatrix[{column}].xyzz")));
}

/// Mesa's own is 0, as it keeps the cosine from going below that.
#[test]
fn the_cosine_of_a_cutoff_of_180_degrees() {
    let shader = "void main() { gl_FragColor = vec4(gl_LightSource[0].spotCosCutoff); }";
    let (sandbox, _) = holding(&[("a.frag", shader)]);
    assert_eq!(sandbox.probe("view a.frag --size 4x4 --profile core", 1, 1), [-1.0; 4]);
}

fn assert_same(all: &[String]) {
    // Each column of pixels shows one of them.
    let lines = all
        .iter()
        .enumerate()
        .map(|(x, value)| format!("if (x == {x}) gl_FragColor = vec4({value});\n"));
    let fragment =
        format!("void main() {{\nint x = int(gl_FragCoord.x);\n{}}}", lines.collect::<String>());
    let (sandbox, _) = holding(&[
        ("a.vert", "void main() { gl_Position = vec4(gl_Vertex.xy, 0.0, 1.0); }"),
        ("a.frag", &fragment),
        ("wall.obj", WALL),
        ("wall.mtl", MATERIAL),
    ]);
    let probes: String = (0..all.len()).map(|x| format!(" --probe {x},1")).collect();
    let scene = format!("wall.obj --size {}x4 --eye 1,2,3 --look-at 0.5,0,0", all.len());
    let values = |files: &str| -> Vec<Vec<f32>> {
        let outcome = sandbox.run(&format!("view {files} {scene} {probes}"));
        assert_eq!(outcome.code, 0, "{}", outcome.stderr);
        let numbers = |line: &str| line.split(' ').skip(1).map(|n| n.parse().unwrap()).collect();
        outcome.stdout.lines().map(numbers).collect()
    };
    let native = values("a.vert a.frag");
    assert!(native.windows(2).any(|pair| pair[0] != pair[1]));
    // The numbers are compared below, more closely than any picture could.
    sandbox
        .run(&format!("port a.vert a.frag {scene} --to 330 --out new --tolerance 255"))
        .expect(0, &[]);
    for files in
        ["new/a.vert new/a.frag", "a.vert a.frag --profile core", "a.vert a.frag --profile es"]
    {
        let ported = values(files);
        assert_eq!(ported.len(), all.len());
        let differs = |(_, (a, b)): &(_, (&Vec<f32>, Vec<f32>))| {
            a.iter().zip(b).any(|(a, b)| (a - b).abs() > 1e-4 * a.abs().max(1.0))
        };
        let wrong: Vec<_> = all.iter().zip(native.iter().zip(ported)).filter(differs).collect();
        assert!(wrong.is_empty(), "{files}: {wrong:?}");
    }
}
