//! Which function a subroutine uniform should call when no host code says.

use super::syntax::{ExprKind, Function, Syntax, Token, tokens};
use super::{Shader, Stage};
use crate::finding::Finding;

impl Shader {
    /// For a shader with one subroutine uniform, which is called: its name, and the first of its
    /// functions that writes what gets seen. The others are passes that fill a buffer.
    pub fn subroutine(&self) -> Option<(&str, &Function)> {
        if !self.text.contains("subroutine") {
            return None;
        }
        let code = tokens(&self.text).into_iter().filter(|token| token.is_code());
        let code: Vec<_> = code.map(|token| token.text).collect();
        let mut uniforms = code.windows(5).filter(|words| words[..2] == ["subroutine", "uniform"]);
        let (&[.., name, ";"], None) = (uniforms.next()?, uniforms.next()) else { return None };
        let syntax = self.syntax()?;
        let is_call =
            |kind: &ExprKind| matches!(kind, ExprKind::Call { name: own, .. } if own == name);
        let functions = code.windows(6).filter(|words| words[..2] == ["subroutine", "("]);
        let functions = functions.filter_map(|words| syntax.function(words[5]));
        let chosen = functions.min_by_key(|function| !self.is_seen(syntax, function))?;
        syntax.expressions().any(|expr| is_call(&expr.kind)).then_some((name, chosen))
    }

    /// Says which function the subroutine uniforms call, where there are any.
    pub fn subroutine_choice(&self) -> Option<Finding> {
        let mut code = self.text.contains("subroutine").then(|| tokens(&self.text))?;
        code.retain(|token| token.is_code());
        let is_uniform =
            |pair: &&[Token]| [pair[0].text, pair[1].text] == ["subroutine", "uniform"];
        let first = code.windows(2).find(is_uniform)?[0].span();
        Some(match self.subroutine() {
            Some((name, function)) => {
                let message = format!("the subroutine uniform `{name}` calls `{}`", function.name);
                Finding::note(message).in_file(&self.name)
            }
            None => {
                let warning = Finding::warning("the driver chooses which subroutines are called")
                    .help("glprimer chooses only for a stage with one subroutine uniform, which is called and is not an array");
                self.point(first, warning)
            }
        })
    }

    fn is_seen(&self, syntax: &Syntax, function: &Function) -> bool {
        let color = syntax.outputs(Stage::Fragment).min_by_key(|out| out.qualifiers.location());
        let seen =
            color.filter(|_| self.stage == Stage::Fragment).map_or("gl_Position", |c| &c.name);
        function.body.iter().flat_map(|body| body.expressions()).any(|e| e.name() == Some(seen))
    }
}
