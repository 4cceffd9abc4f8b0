//! The programs that glprimer brings to a list of passes. Each is linked when it is first wanted.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;

use crate::mesh::{Mesh, shapes};
use crate::tools::bind::{Role, Space, Transform};
use crate::tools::glsl::{Source, Stage};
use crate::tools::session::{LinkedProgram, Session};

/// Each is a function of `own.frag`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Own {
    Copy,
    Grey,
    Distances,
    LightDistances,
    Positions,
    FacetNormals,
    MeshNormals,
}

impl Own {
    /// The one sampler that they have.
    pub const INPUT: &str = "pass_input";

    /// The meaning of their other uniforms.
    pub fn roles() -> impl Iterator<Item = (String, Role)> {
        let matrix = |from, to| Role::Matrix(Transform::new(from, to));
        let roles = [
            ("pass_model_view_projection", matrix(Space::Model, Space::Clip)),
            ("pass_projection_inverse", matrix(Space::Clip, Space::Eye)),
            ("pass_normal_matrix", Role::Matrix(Transform::normals(Space::Eye))),
            ("pass_resolution", Role::Resolution),
            ("pass_distance", Role::Distance { factor: 1.0, power: 1 }),
        ];
        roles.into_iter().map(|(name, role)| (name.to_owned(), role))
    }
}

#[derive(Default)]
pub struct Programs {
    linked: RefCell<HashMap<Own, Rc<LinkedProgram>>>,
    quad: OnceCell<Rc<Mesh>>,
}

impl Programs {
    pub fn get(&self, session: &Session, own: Own) -> Result<Rc<LinkedProgram>> {
        if let Some(linked) = self.linked.borrow().get(&own) {
            return Ok(linked.clone());
        }
        let fragment =
            include_str!("own.frag").replace("frag = Copy(", &format!("frag = {own:?}("));
        let linked = session.build_unlisted(
            &format!("glprimer's {own:?}"),
            vec![
                Source {
                    name: "own.vert".into(),
                    stage: Stage::Vertex,
                    text: include_str!("own.vert").into(),
                },
                Source { name: "own.frag".into(), stage: Stage::Fragment, text: fragment },
            ],
        )?;
        self.linked.borrow_mut().insert(own, linked.clone());
        Ok(linked)
    }

    pub fn quad(&self) -> Rc<Mesh> {
        self.quad.get_or_init(|| shapes::quad().into()).clone()
    }
}
