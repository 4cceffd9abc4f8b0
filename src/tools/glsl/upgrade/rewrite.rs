//! Changing expressions by their types, with the text around each change left as it is.

use super::place::refuse;
use crate::finding::Finding;
use crate::tools::glsl::Shader;
use crate::tools::glsl::syntax::{Base, Expr, ExprKind, Span, Statement, StatementKind, Type};

/// Gets an expression, its text and the texts of its children, and may give a new text.
pub type Rule<'a> = &'a dyn Fn(&Expr, &str, &[String]) -> Option<String>;

/// Applies the rule to every expression, innermost first. A macro with a change inside it is
/// written out at that one place, since its other uses may have other types.
pub fn rewrite(shader: &Shader, rule: Rule) -> Result<Shader, Finding> {
    let Some(syntax) = shader.syntax() else { return Ok(shader.clone()) };
    let mut edits = Vec::new();
    let statements: Vec<_> = syntax.statements().collect();
    for statement in &statements {
        for expr in statement.own_expressions() {
            let is_whole = expr.span.end < statement.span.end
                && (statement.span.start < expr.span.start
                    || matches!(statement.kind, StatementKind::Expr(_)));
            let (text, true) = spell(&shader.text, expr, is_whole, rule) else { continue };
            let shares_span = |other: &&&Statement| other.span == statement.span;
            edits.push(match statement.kind {
                _ if is_whole => (expr.span.clone(), text),
                StatementKind::Expr(_) if statements.iter().filter(shares_span).count() == 1 => {
                    (statement.span.clone(), text + ";")
                }
                _ => {
                    let why = "the statements in this macro need a change: make it a function";
                    return Err(refuse(shader, expr.span.clone(), why));
                }
            });
        }
    }
    Ok(if edits.is_empty() { shader.clone() } else { shader.edited(edits) })
}

/// The text of an expression, and whether the rule changed it. `is_whole` says that its span holds
/// just this expression, which is not so for a part of a macro.
fn spell(source: &str, expr: &Expr, is_whole: bool, rule: Rule) -> (String, bool) {
    let children = expr.children();
    let spans: Vec<Span> = children.iter().map(|child| child.span.clone()).collect();
    // A macro may hold the operator as well as an operand.
    let has_operator = |gap: Span| source.get(gap).is_some_and(|gap| !gap.trim().is_empty());
    let are_whole = is_whole
        && spans.iter().all(|span| *span != expr.span)
        && spans.windows(2).all(|pair| has_operator(pair[0].end..pair[1].start));
    let (parts, changes): (Vec<_>, Vec<_>) =
        children.iter().map(|child| spell(source, child, are_whole, rule)).unzip();
    let is_changed = changes.contains(&true);
    let text = if is_whole && !is_changed {
        source[expr.span.clone()].to_owned()
    } else if are_whole {
        let (mut text, mut done) = (String::new(), expr.span.start);
        for (span, part) in spans.iter().zip(&parts) {
            text.extend([&source[done..span.start], part]);
            done = span.end;
        }
        text + &source[done..expr.span.end]
    } else {
        print(expr, &parts)
    };
    rule(expr, &text, &parts).map_or((text, is_changed), |new| (new, true))
}

/// An expression from the tree alone, given the texts of its children.
pub fn print(expr: &Expr, parts: &[String]) -> String {
    match &expr.kind {
        ExprKind::Variable { name, .. } => name.clone(),
        ExprKind::Bool(value) => value.to_string(),
        ExprKind::Int(value) if expr.ty == Type::Scalar(Base::Uint) => format!("{value}u"),
        // A literal is negative only if it has overflowed.
        ExprKind::Int(value) => (*value as u32).to_string(),
        ExprKind::Float(value) => format!("{:?}", *value as f32),
        ExprKind::Unary(operator, _) => format!("({operator}{})", parts[0]),
        ExprKind::Postfix(operator, _) => format!("{}{operator}", parts[0]),
        ExprKind::Binary(operator, ..) | ExprKind::Assign(operator, ..) => {
            format!("({} {operator} {})", parts[0], parts[1])
        }
        ExprKind::Ternary(..) => format!("({} ? {} : {})", parts[0], parts[1], parts[2]),
        ExprKind::Index(..) => format!("{}[{}]", parts[0], parts[1]),
        ExprKind::Field(_, name) => format!("{}.{name}", parts[0]),
        ExprKind::Call { name, .. } if name == ".length" => format!("{}.length()", parts[0]),
        ExprKind::Call { name, .. } => format!("{name}({})", parts.join(", ")),
        ExprKind::Construct(_) => format!("{}({})", expr.ty, parts.join(", ")),
    }
}

/// The text as an operand: in brackets, unless it holds together by itself.
pub fn operand(expr: &Expr, text: &str) -> String {
    match expr.kind {
        ExprKind::Unary(..)
        | ExprKind::Binary(..)
        | ExprKind::Assign(..)
        | ExprKind::Ternary(..) => {
            format!("({text})")
        }
        _ => text.to_owned(),
    }
}
