//! The little that is read and changed in a SPIR-V module on its way back to GLSL.

use rustc_hash::{FxHashMap, FxHashSet};

// Opcodes and operands, as the SPIR-V specification numbers them.
const NAME: u32 = 5;
const VARIABLE: u32 = 59;
const DECORATE: u32 = 71;
const DECORATE_STRING: u32 = 5632;
const S_REM: u32 = 138;
const S_MOD: u32 = 139;
const F_REM: u32 = 140;
const F_MOD: u32 = 141;
const BUILT_IN: u32 = 11;
const LOCATION: u32 = 30;
pub const POINT_SIZE: u32 = 1;
pub const POINT_COORD: u32 = 16;
pub const TEXTURE: u32 = 0;
pub const INPUT: u32 = 1;
pub const OUTPUT: u32 = 3;

pub struct Module {
    header: Vec<u32>,
    /// Each an opcode and its operands.
    instructions: Vec<(u32, Vec<u32>)>,
}

/// A global variable that is not built in.
#[derive(Clone, Debug)]
pub struct Global {
    pub id: u32,
    /// Without the name of the struct that it came in. `taps[1]` is `taps_1`, and `taps[0]` is `taps`.
    pub name: String,
    /// `TEXCOORD2` is `("TEXCOORD", 2)`.
    pub semantic: (String, usize),
}

impl Module {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let words: Vec<u32> =
            bytes.as_chunks().0.iter().map(|word| u32::from_ne_bytes(*word)).collect();
        let (header, mut rest) = words.split_at_checked(5)?;
        let mut instructions = Vec::new();
        while let Some(first) = rest.first() {
            let (own, others) = rest.split_at_checked((first >> 16) as usize)?;
            instructions.push((first & 0xffff, own.get(1..)?.to_vec()));
            rest = others;
        }
        Some(Self { header: header.to_vec(), instructions })
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut words = self.header.clone();
        for (opcode, operands) in &self.instructions {
            words.push((operands.len() as u32 + 1) << 16 | opcode);
            words.extend(operands);
        }
        bytemuck::cast_slice(&words).to_vec()
    }

    /// glslang gives `fmod` and `%` the sign of the divisor, as GLSL does. HLSL's have the sign
    /// of the dividend.
    pub fn fix_remainder_signs(&mut self) {
        for (opcode, _) in &mut self.instructions {
            *opcode = match *opcode {
                F_MOD => F_REM,
                S_MOD => S_REM,
                other => other,
            };
        }
    }

    /// The globals of one storage class.
    pub fn globals(&self, class: u32) -> Vec<Global> {
        let strings = |opcode, skip: usize| -> FxHashMap<_, _> {
            self.all(opcode).map(|operands| (operands[0], string(&operands[skip..]))).collect()
        };
        let (names, semantics) = (strings(NAME, 1), strings(DECORATE_STRING, 2));
        let built_in = self.all(DECORATE).filter(|operands| operands[1] == BUILT_IN);
        let built_in: FxHashSet<_> = built_in.map(|operands| operands[0]).collect();
        let mut globals: Vec<Global> = Vec::new();
        for variable in self.all(VARIABLE).filter(|v| v[2] == class && !built_in.contains(&v[1])) {
            let id = variable[1];
            let name = names.get(&id).and_then(|name| name.rsplit(['.', '@']).next());
            let name =
                name.unwrap_or_default().replace("[0]", "").replace('[', "_").replace(']', "");
            let semantic = semantics.get(&id).map_or("", String::as_str);
            let kind = semantic.trim_end_matches(|c: char| c.is_ascii_digit());
            let mut semantic = (kind.to_owned(), semantic[kind.len()..].parse().unwrap_or(0));
            // The elements of an array all carry the first one's semantic.
            while globals.iter().any(|earlier| earlier.semantic == semantic) {
                semantic.1 += 1;
            }
            globals.push(Global { id, name, semantic });
        }
        globals
    }

    /// Gives these ids these names, and moves aside anything else of the same name.
    pub fn rename(&mut self, new: &FxHashMap<u32, String>) {
        let taken: FxHashSet<_> = new.values().collect();
        for (_, operands) in self.instructions.iter_mut().filter(|(opcode, _)| *opcode == NAME) {
            let old = string(&operands[1..]);
            let mut name = match new.get(&operands[0]) {
                Some(name) => name.clone().into_bytes(),
                None if taken.contains(&old) => format!("own_{old}").into_bytes(),
                None => continue,
            };
            name.resize(name.len() / 4 * 4 + 4, 0);
            operands.splice(1.., name.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)));
        }
    }

    pub fn make_built_in(&mut self, id: u32, built_in: u32) {
        self.replace_location(id, BUILT_IN, built_in);
    }

    pub fn set_location(&mut self, id: u32, location: u32) {
        self.replace_location(id, LOCATION, location);
    }

    fn replace_location(&mut self, id: u32, decoration: u32, value: u32) {
        for (opcode, operands) in &mut self.instructions {
            if *opcode == DECORATE && operands[..2] == [id, LOCATION] {
                *operands = vec![id, decoration, value];
            }
        }
    }

    fn all(&self, opcode: u32) -> impl Iterator<Item = &Vec<u32>> {
        let matching = self.instructions.iter().filter(move |(own, _)| *own == opcode);
        matching.map(|(_, operands)| operands)
    }
}

fn string(words: &[u32]) -> String {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0);
    String::from_utf8_lossy(&bytes.collect::<Vec<_>>()).into_owned()
}
