//! Wavefront OBJ files.

use std::path::{Path, PathBuf};

use glam::Vec3;

use super::{Mesh, Part};
use crate::finding::Finding;

/// A mesh, and what there was to say about its files.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    pub mesh: Mesh,
    pub findings: Vec<Finding>,
    /// The MTL files that were read.
    pub libraries: Vec<PathBuf>,
}

/// Reads an OBJ file. `progress` is told the bytes done and their total.
pub fn load(path: &Path, progress: &(dyn Fn(u64, u64) + Sync)) -> Result<Loaded, Finding> {
    let name = path.display().to_string();
    let bytes = std::fs::read(path).map_err(|e| Finding::error(e.to_string()).in_file(&name))?;
    progress(bytes.len() as u64, bytes.len() as u64);
    parse(&name, &bytes)
}

/// Reads OBJ text that is not in a folder, and so has no materials.
pub fn parse(name: &str, mut bytes: &[u8]) -> Result<Loaded, Finding> {
    let (models, _) =
        tobj::load_obj_buf(&mut bytes, &tobj::GPU_LOAD_OPTIONS, |_| Ok(Default::default()))
            .map_err(|error| Finding::error(error.to_string()).in_file(name))?;
    let mut mesh = Mesh::default();
    for tobj::Model { mesh: model, .. } in models {
        mesh.indices.extend(model.indices.iter().map(|i| i + mesh.positions.len() as u32));
        mesh.positions.extend(bytemuck::cast_slice::<_, Vec3>(&model.positions));
        mesh.normals.extend(bytemuck::cast_slice::<_, Vec3>(&model.normals));
        mesh.uvs.extend(bytemuck::cast_slice::<_, glam::Vec2>(&model.texcoords));
    }
    mesh.normals.resize(mesh.positions.len(), Vec3::Z);
    mesh.parts = vec![Part { indices: 0..mesh.indices.len(), material: None }];
    Ok(Loaded { mesh, ..Default::default() })
}
