//! One frame through all of glprimer, against the same draw with nothing around it.

use std::time::Instant;

use glam::{UVec2, Vec3, Vec4};
use glprimer::camera::Camera;
use glprimer::gl::{
    Format, Framebuffer, IndexBuffer, Program, Shader, Stage, VertexArray, VertexBuffer,
};
use glprimer::host::with_context;

use super::inputs::{self, Kind};
use super::measure::{Bench, median, race};

pub fn against_bare(bench: &Bench) {
    let size = UVec2::splat(512);
    let mesh = inputs::mesh(bench.sandbox, Kind::Plain, 1_000_000);
    // The difference between a long film and a short one leaves out the launch.
    let film = |frames| {
        bench.sandbox.command(&format!("view lit.vert lit.frag {mesh} --size 512x512 --samples 1 --frames {frames} --out film.png"))
    };
    let costs = race(&mut [film(2), film(42)], 3);
    let ours = (costs[1].seconds - costs[0].seconds) / 40.0 * 1e3;

    let path = bench.sandbox.path(&mesh);
    with_context(None, |gl| {
        let mesh = glprimer::mesh::load(&path, &|_, _| ())?.mesh;
        let shaders = [Shader::compile(gl, Stage::Vertex, inputs::VERTEX)?, Shader::compile(gl, Stage::Fragment, inputs::LIT)?];
        let (program, camera) = (Program::link(gl, &shaders)?, Camera::new(Vec3::Z, Vec3::ZERO).framing(mesh.bounds(), 1.0));
        program.set("u_modelViewProjectionMatrix", camera.projection(1.0) * camera.view())?;
        let mut array = VertexArray::new(gl)?;
        for (name, values) in [("a_position", &mesh.positions), ("a_normal", &mesh.normals)] {
            array.attribute(program.attribute_location(name).unwrap(), &VertexBuffer::new(gl, values)?);
        }
        let (indices, target) = (IndexBuffer::new(gl, &mesh.indices)?, Framebuffer::new(gl, size, Format::RGBA8)?);

        gl.enable(glow::DEPTH_TEST);
        let mut bare = Vec::new();
        for _ in 0..41 {
            let start = Instant::now();
            target.bind();
            gl.clear(Vec4::W);
            program.bind();
            array.draw_elements(glow::TRIANGLES, &indices, 0..mesh.indices.len())?;
            target.read_bytes();
            bare.push(start.elapsed().as_secs_f64() * 1e3);
        }
        let bare = median(bare);
        println!("One frame of 1M triangles: {ours:.1} ms; a bare glDrawElements: {bare:.1} ms ({:+.1}%).", (ours / bare - 1.0) * 100.0);
        println!("Driver: {}, {}.", gl.string(glow::RENDERER), gl.string(glow::VERSION));
        Ok(())
    })
    .unwrap();
}
