//! Changing a program's shaders until this context can take them.

use anyhow::Result;

use super::Session;
use crate::finding::Finding;
use crate::gl::Profile;
use crate::tools::glsl::upgrade::{Target, upgrade, with_version};
use crate::tools::glsl::{Shader, Version, layout};

impl Session {
    /// The program in a version that this context has, and ported if it must be.
    pub(super) fn suit_to_context(&self, shaders: Vec<Shader>) -> Result<Vec<Shader>> {
        let newest = self.newest_version();
        if let Some(shader) = shaders.iter().find(|it| it.stage.tessellates() && newest < 400) {
            let error = Finding::error("tessellation needs OpenGL 4.0, and this driver is older");
            return Err(error.in_file(&shader.name).into());
        }
        let mut shaders: Vec<_> = shaders.into_iter().map(|it| self.lowered(it)).collect();
        let is_accepted = |target: Target| shaders.is_empty() || target.accepts(&shaders);
        let port = match self.gl.profile() {
            Profile::Compatibility if shaders.iter().all(|shader| self.speaks(shader)) => None,
            Profile::Compatibility => Some((Target::Core, "this driver lacks that GLSL ES")),
            Profile::Core if is_accepted(Target::Core) => None,
            Profile::Core => Some((Target::Core, "this is a core context")),
            Profile::Es if is_accepted(Target::Es) => None,
            Profile::Es => Some((Target::Es, "this is an ES context")),
        };
        if let Some((target, why)) = port {
            let versions: Vec<_> = shaders.iter().map(|it| self.ported_version(it)).collect();
            let latest = versions.iter().copied().max_by_key(|version| version.number);
            let version = latest.unwrap_or(target.version());
            let note = format!("{why}, so the shaders were upgraded to {version}");
            self.report(Finding::note(note).help("--print-source shows what the driver got"));
            shaders = upgrade(&shaders, target)?;
            for (shader, version) in shaders.iter_mut().zip(versions) {
                if version.number > shader.version().number {
                    *shader = with_version(shader, version);
                }
            }
        }
        for shader in &shaders {
            shader.note.iter().for_each(|note| self.report(note.clone()));
            self.print_source(shader);
        }
        Ok(shaders)
    }

    /// For `--print-source`.
    pub(super) fn print_source(&self, Shader { name, stage, text, .. }: &Shader) {
        if self.inputs.print_source {
            crate::output::say(format_args!("// {name} ({stage} shader)"));
            crate::output::say_lines(&format!("{text}\n"));
        }
    }

    /// Whether a shader needs none of these changes.
    pub(super) fn suits_context(&self, shader: &Shader) -> bool {
        self.speaks(shader) && self.lowered(shader.clone()).text == shader.text
    }

    fn speaks(&self, shader: &Shader) -> bool {
        match self.gl.profile() {
            Profile::Core => Target::Core.speaks(shader),
            Profile::Es => Target::Es.speaks(shader),
            Profile::Compatibility => {
                let (since, extension) = match shader.version() {
                    Version { es: false, .. } => return true,
                    Version { number: ..300, .. } => (410, "GL_ARB_ES2_compatibility"),
                    Version { number: 300, .. } => (430, "GL_ARB_ES3_compatibility"),
                    Version { number: 310, .. } => (450, "GL_ARB_ES3_1_compatibility"),
                    Version { number: 320, .. } => (u16::MAX, "GL_ARB_ES3_2_compatibility"),
                    // The driver says that there is no such version.
                    _ => return true,
                };
                self.newest_version() >= since || self.gl.has_extension(extension)
            }
        }
    }

    /// Without what it asks for and does not need: a newer version, or a newer layout qualifier.
    fn lowered(&self, shader: Shader) -> Shader {
        let stated = shader.version();
        let shader = shader.at_most(self.newest_version());
        if !shader.text.contains("layout") {
            return shader;
        }
        let given = match self.speaks(&shader) {
            true => shader.version(),
            false => self.ported_version(&shader),
        };
        layout::without_newer(shader, (stated, given), |name| self.gl.has_extension(name))
    }

    /// A port for a desktop context keeps what came after GLSL 3.30, as far as the driver has it.
    fn ported_version(&self, shader: &Shader) -> Version {
        let wanted = match shader.version() {
            _ if self.gl.profile() == Profile::Es => return Target::Es.version(),
            Version { es: true, number: 310.., .. } => 450,
            version => version.number.max(330),
        };
        Version::desktop(wanted.min(self.newest_version()))
    }

    pub(super) fn newest_version(&self) -> u16 {
        // The string begins like `4.50`.
        let newest = self.gl.string(glow::SHADING_LANGUAGE_VERSION).replace('.', "");
        newest.get(..3).and_then(|digits| digits.parse().ok()).unwrap_or(u16::MAX)
    }
}
