//! One frame through all of glprimer, against the same draw with nothing around it.

use std::time::Instant;

use glam::{UVec2, Vec4};
use glprimer::gl::{
    Format, Framebuffer, IndexBuffer, Program, Shader, Stage, VertexArray, VertexBuffer,
};
use glprimer::lesson::{Assets, FrameInput, Inputs, Loading, make};
use glprimer::tools::runner::{Config, Player, Settings, View, with_context};

use super::inputs::{self, Kind};
use super::measure::{Bench, median};

pub fn against_bare(bench: &Bench) {
    let size = UVec2::splat(512);
    let path = bench.sandbox.path(&inputs::mesh(bench.sandbox, Kind::Plain, 1_000_000));
    with_context(None, |gl| {
        let mut files = Inputs::default();
        [bench.sandbox.path("lit.vert"), bench.sandbox.path("lit.frag"), path.clone()].iter().try_for_each(|file| files.add(file))?;
        let settings = Settings { samples: 1, ..Settings::default() };
        let show = Config { title: String::new(), maker: make::<View>, assets: Assets::default(), inputs: files, settings };
        let mut player = Player::new(gl, show, Loading::default());
        player.load(size, &FrameInput::default())?;

        let mesh = glprimer::mesh::load(&path, &|_, _| ())?.mesh;
        let shaders = [Shader::compile(gl, Stage::Vertex, inputs::VERTEX)?, Shader::compile(gl, Stage::Fragment, inputs::LIT)?];
        let (program, camera) = (Program::link(gl, &shaders)?, player.camera(size));
        program.set("u_modelViewProjectionMatrix", camera.projection(1.0) * camera.view())?;
        let mut array = VertexArray::new(gl)?;
        for (name, values) in [("a_position", &mesh.positions), ("a_normal", &mesh.normals)] {
            array.attribute(program.attribute_location(name).unwrap(), &VertexBuffer::new(gl, values)?);
        }
        let (indices, target) = (IndexBuffer::new(gl, &mesh.indices)?, Framebuffer::new(gl, size, Format::RGBA8)?);

        let (mut ours, mut bare) = (Vec::new(), Vec::new());
        for _ in 0..41 {
            let start = Instant::now();
            player.draw(size, &FrameInput::default())?;
            gl.finish();
            ours.push(start.elapsed().as_secs_f64() * 1e3);

            let start = Instant::now();
            target.bind();
            gl.clear(Vec4::W);
            program.bind();
            array.draw_elements(glow::TRIANGLES, &indices, 0..mesh.indices.len())?;
            gl.finish();
            bare.push(start.elapsed().as_secs_f64() * 1e3);
        }
        let (ours, bare) = (median(ours), median(bare));
        println!("One frame of 1M triangles: {ours:.1} ms; a bare glDrawElements: {bare:.1} ms ({:+.1}%).", (ours / bare - 1.0) * 100.0);
        println!("Driver: {}, {}.", gl.string(glow::RENDERER), gl.string(glow::VERSION));
        Ok(())
    })
    .unwrap();
}
