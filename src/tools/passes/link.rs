//! From drafts to a list that can run: programs are linked, and inputs become textures.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

use super::read::{self, Draft, is_called};
use super::{Channel, Input, Kind, Pass, Passes, cube};
use crate::finding::{Finding, UsageError};
use crate::gl::{Scalar, Texture};
use crate::lesson::Asset;
use crate::lesson::files::Reader;
use crate::picture::Picture;
use crate::tools::bind::{Image, Sampler};
use crate::tools::glsl::syntax::words;
use crate::tools::glsl::{Prelude, Source};
use crate::tools::session::{Drawable, LinkedProgram, Session};

impl Passes {
    /// The passes that these shaders ask for. `scene` makes what draws with the main program.
    pub fn load(
        session: &Session,
        sources: Vec<Source>,
        scene: impl FnOnce(Rc<LinkedProgram>) -> Result<Box<dyn Drawable>>,
    ) -> Result<Self> {
        let drafts = read::scene(session, sources)?;
        // The passes are one program, which has not linked unless all of them have.
        let list = link(session, drafts).inspect_err(|_| session.record().programs.clear())?;
        let main = list.iter().find(|(pass, _)| pass.kind == Kind::Scene);
        let main = main.and_then(|(pass, _)| pass.program.clone()).expect("one draft is the scene");
        let mut passes = Self { list: Vec::new(), ..scene(main)?.into() };
        list.into_iter().for_each(|(pass, is_filter)| passes.push(session, pass, is_filter));
        Ok(passes)
    }

    /// Adds the filters of `--post`, and checks what the options say of the whole list.
    pub fn finish(&mut self, session: &Session) -> Result<()> {
        for (pass, is_filter) in link(session, read::filters(session)?)? {
            self.push(session, pass, is_filter);
        }
        // Those who look at one program of `view` take the last.
        if let Some(main) =
            self.list.iter().find(|it| it.kind == Kind::Scene).and_then(|it| it.program.as_ref())
        {
            session.record().programs.sort_by_key(|program| Rc::ptr_eq(program, main));
        }
        for channel in self.list.iter_mut().flat_map(|pass| &mut pass.channels) {
            let chosen = |all: &[(Option<String>, u32)]| {
                let is_for_it =
                    |name: &Option<_>| name.as_ref().is_none_or(|it| *it == channel.sampler);
                all.iter().rfind(|(name, _)| is_for_it(name)).map(|(_, value)| *value)
            };
            let (wrap, filter) = (chosen(&session.inputs.wraps), chosen(&session.inputs.filters));
            channel.sampling = channel.sampling.overruled(wrap, filter);
        }
        self.add_surface();
        for index in 0..self.list.len() {
            for at in 0..self.list[index].channels.len() {
                if let Some(word) = self.list[index].channels[at].pass() {
                    let name = self.find("--texture", word)?;
                    self.list[index].channels[at].input = Input::Pass(name);
                }
            }
        }
        self.report(session);
        self.make_cubes(&session.gl)
    }

    /// Checks that each `--texture` for a pass has reached a sampler.
    pub fn check_names(&self, session: &Session) -> Result<(), UsageError> {
        for (name, _) in &session.inputs.channels {
            let (reader, sampler) = name.rsplit_once(':').unwrap_or(("", name));
            let reader =
                (!reader.is_empty()).then(|| self.find("--texture", reader)).transpose()?;
            let readers =
                self.list.iter().filter(|it| reader.as_ref().is_none_or(|name| it.name == *name));
            let uniforms =
                readers.flat_map(|pass| &pass.program).flat_map(|it| it.program.uniforms());
            let mut others = uniforms.clone().filter(|it| !it.ty.is_sampler());
            if let Some(ty) = others.find(|it| it.name == sampler).map(|it| it.ty) {
                let complaint = format!("--texture: `{sampler}` is a {ty}, not a sampler");
                return Err(UsageError(complaint + "\ngive it a value with --set"));
            }
            let samplers: Vec<_> =
                uniforms.filter(|it| it.ty.is_sampler()).map(|it| &*it.name).collect();
            if !samplers.contains(&sampler) {
                let complaint = format!("--texture {name}: no sampler `{sampler}` is read there");
                return Err(UsageError::unknown(complaint, sampler, samplers));
            }
        }
        Ok(())
    }

    /// The name of the pass that the user means by `word`.
    pub fn find(&self, option: &str, word: &str) -> Result<String, UsageError> {
        let is_its_file = |pass: &&Pass| {
            let mut shaders = pass.program.iter().flat_map(|program| &program.shaders);
            shaders.any(|shader| Path::new(&shader.name).ends_with(word))
        };
        let by_name = self.list.iter().find(|it| it.name == word);
        let by_name = by_name.or_else(|| self.list.iter().find(|it| is_called(&it.name, word)));
        let found = by_name.or_else(|| self.list.iter().find(is_its_file));
        found.map(|pass| pass.name.clone()).ok_or_else(|| {
            let all = self.names().collect::<Vec<_>>().join(", ");
            UsageError(format!(
                "{option}: there is no pass or image `{word}`\nthe passes are {all}"
            ))
        })
    }

    /// Says which passes there are, and what each reads.
    pub(super) fn report(&self, session: &Session) {
        if !session.inputs.print_table || self.list.iter().all(|pass| pass.channels.is_empty()) {
            return;
        }
        let scene = self.list.iter().filter(|pass| pass.kind == Kind::Scene);
        let channels = scene.flat_map(|pass| &pass.channels);
        session.record().channels =
            channels.map(|it| (it.sampler.clone(), it.input.to_string())).collect();
        let width = self.names().map(str::len).max().unwrap_or_default();
        let mut note =
            Finding::note("the passes, in order; --pass shows one, and --texture changes an input");
        for (index, pass) in self.list.iter().enumerate() {
            let describe = |channel: &Channel| {
                let is_late = channel.pass().and_then(|it| self.index_of(it)) >= Some(index);
                let late = if is_late { " (last frame)" } else { "" };
                format!("{} = {}{late}", channel.sampler, channel.input)
            };
            let inputs: Vec<_> = pass.channels.iter().map(describe).collect();
            note = note.help(format!("{:width$}  {}", pass.name, inputs.join(", ")).trim_end());
        }
        session.report(note);
    }
}

/// Each pass comes with whether it is a filter.
fn link(session: &Session, drafts: Vec<Draft>) -> Result<Vec<(Pass, bool)>> {
    let read: Vec<_> =
        drafts.iter().flat_map(|it| &it.channels).filter_map(Channel::pass).collect();
    let read: Vec<_> = read.into_iter().map(str::to_owned).collect();
    let is_alone = drafts.len() == 1 && !drafts[0].is_filter;
    let has_cube = drafts.iter().any(|draft| draft.name == cube::NAME);
    let mut passes = Vec::new();
    for Draft { name, kind, sources, prelude, mut channels, size, is_filter, .. } in drafts {
        let is_buffer = read.contains(&name) || kind == Kind::Fill && !is_filter;
        let linked = session.build_pass(sources, &Prelude { is_buffer, ..prelude })?;
        let linked = if is_alone { linked } else { session.reuse(&name, linked) };
        let kind_of = |channel: &Channel| Sampler::of(linked.program.uniform(&channel.sampler)?.ty);
        // Neither a buffer nor a guess fits a cube map, which gets Cube A or else its stand-in.
        channels.retain_mut(|channel| {
            let is_cube = linked.program.uniform(&channel.sampler).is_some_and(cube::is_cube);
            let is_guessed = channel.is_guessed;
            if is_cube && has_cube && is_guessed {
                let input = Input::Pass(cube::NAME.into());
                *channel = Channel { is_guessed, ..Channel::new(&channel.sampler, input) };
            }
            let is_flat = channel.pass().map_or(is_guessed, |name| name != cube::NAME);
            kind_of(channel).is_some_and(|ty| ty == Sampler::PLAIN || !is_flat)
        });
        channels.sort_by(|a, b| a.sampler.cmp(&b.sampler));
        for channel in &mut channels {
            let ty = linked.program.uniform(&channel.sampler).map(|uniform| uniform.ty.scalar);
            channel.texture = match (ty, &channel.input) {
                // Unlike the other stand-ins, it matters how this one is filtered.
                (_, &Input::StandIn(noise @ Image::WhiteNoise { .. })) => {
                    let make = |sampler: Sampler| sampler.of_formula(&session.gl, noise, None);
                    let texture = kind_of(channel).map(make).transpose()?;
                    texture.inspect(Texture::generate_mipmaps).map(Rc::new)
                }
                (Some(Scalar::Sampler(glow::SAMPLER_CUBE)), input @ Input::Faces(_)) => {
                    texture(session, input)?
                }
                (_, Input::Faces(_)) => None,
                (Some(Scalar::Sampler(glow::SAMPLER_2D)), input) => texture(session, input)?,
                _ => None,
            };
        }
        let has = |word| linked.reachable.iter().any(|it| words(&it.text).contains(word));
        let persists = kind == Kind::Fill && !is_filter && has("mainImage") && has("discard");
        let program = Some(linked);
        passes.push((Pass { name, kind, program, channels, size, persists }, is_filter));
    }
    if let Some((pass, _)) =
        passes.iter().rfind(|(it, _)| it.channels.iter().any(|it| it.is_guessed))
    {
        let note = "nothing states what the channels read, so that is guessed from their use";
        let name = pass.name.trim_start_matches("Buffer ");
        session.report(
            Finding::note(note).help(format!("change one as in --texture {name}:iChannel0=A")),
        );
    }
    Ok(passes)
}

pub(super) fn texture(session: &Session, input: &Input) -> Result<Option<Rc<Texture>>> {
    let top_first = |path: &Path| {
        let picture = session.picture(&Asset::on_disk(path))?;
        let rows = picture.pixels.rchunks(4 * picture.width as usize);
        anyhow::Ok(Picture { pixels: rows.flatten().copied().collect(), ..(*picture).clone() })
    };
    Ok(Some(match input {
        Input::File(path) => session.texture_at(&Asset::on_disk(path))?,
        Input::TopRowFirst(path) => Texture::of_picture(&session.gl, &top_first(path)?)?.into(),
        Input::Faces(paths) => {
            let faces = paths.iter().map(|path| top_first(path)).collect::<Result<Vec<_>>>()?;
            let side = faces[0].width;
            if let Some(odd) = faces.iter().position(|it| (it.width, it.height) != (side, side)) {
                let why = "the faces of a cube map must be squares of one size";
                return Err(Finding::error(why).in_file(paths[odd].display()).into());
            }
            let texels: Vec<_> = faces.into_iter().flat_map(|face| face.pixels).collect();
            let texture = Texture::cube_map(&session.gl, side, &texels)?;
            texture.generate_mipmaps();
            texture.into()
        }
        Input::Medium(medium) => medium.texture(session, 0.0)?.into(),
        Input::Pass(_) | Input::StandIn(_) | Input::Empty => return Ok(None),
    }))
}

impl std::fmt::Display for Input {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Pass(name) => f.write_str(name),
            Self::File(path) | Self::TopRowFirst(path) => path.display().fmt(f),
            Self::Faces(paths) => write!(f, "{} and five more", paths[0].display()),
            Self::StandIn(Image::WhiteNoise { .. }) => f.write_str("white noise"),
            Self::StandIn(image) => crate::tools::bind::Role::Image(*image).fmt(f),
            Self::Medium(medium) => f.write_str(medium.description()),
            Self::Empty => f.write_str("nothing"),
        }
    }
}
