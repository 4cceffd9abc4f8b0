//! From glsl-lang's statements to ours.

use glsl_lang::ast;

use super::lower::Lowering;
use super::*;

impl Lowering {
    pub fn statements(&mut self, list: &[ast::Statement]) -> Option<Vec<Statement>> {
        self.scoped(|this| list.iter().map(|statement| this.statement(statement)).collect())
    }

    fn inner(&mut self, statement: &ast::Statement) -> Option<Box<Statement>> {
        self.scoped(|this| this.statement(statement)).map(Box::new)
    }

    fn statement(&mut self, statement: &ast::Statement) -> Option<Statement> {
        let kind = self.deeper(|this| this.statement_kind(statement))?;
        Some(Statement { kind, span: self.span(statement) })
    }

    fn statement_kind(&mut self, statement: &ast::Statement) -> Option<StatementKind> {
        use ast::{SelectionRestStatementData as Rest, StatementData as S};
        Some(match &statement.content {
            S::Declaration(declaration) => self.declaration(declaration)?,
            S::Expression(expr) => self.expression_statement(expr.content.0.as_ref())?,
            S::Compound(block) => StatementKind::Block(self.statements(&block.statement_list)?),
            S::Selection(selection) => {
                let condition = self.expr(&selection.cond)?;
                let (then, otherwise) = match &selection.rest.content {
                    Rest::Statement(then) => (self.inner(then)?, None),
                    Rest::Else(then, otherwise) => {
                        (self.inner(then)?, Some(self.inner(otherwise)?))
                    }
                };
                StatementKind::If { condition, then, otherwise }
            }
            S::Switch(switch) => StatementKind::Switch {
                value: self.expr(&switch.head)?,
                body: self.statements(&switch.body)?,
            },
            S::CaseLabel(label) => StatementKind::Case(match &label.content {
                ast::CaseLabelData::Case(value) => Some(self.expr(value)?),
                ast::CaseLabelData::Def => None,
            }),
            S::Iteration(iteration) => self.scoped(|this| this.iteration(iteration))?,
            S::Jump(jump) => match &jump.content {
                ast::JumpStatementData::Continue => StatementKind::Continue,
                ast::JumpStatementData::Break => StatementKind::Break,
                ast::JumpStatementData::Discard => StatementKind::Discard,
                ast::JumpStatementData::Return(value) => {
                    StatementKind::Return(self.optional(value.as_deref())?)
                }
            },
        })
    }

    fn expression_statement(&mut self, expr: Option<&ast::Expr>) -> Option<StatementKind> {
        Some(self.optional(expr)?.map_or(StatementKind::Empty, StatementKind::Expr))
    }

    fn iteration(&mut self, iteration: &ast::IterationStatement) -> Option<StatementKind> {
        let (init, condition, step, body) = match &iteration.content {
            ast::IterationStatementData::DoWhile(body, condition) => {
                let (body, condition) = (self.inner(body)?, Some(self.expr(condition)?));
                let (init, step) = (None, None);
                return Some(StatementKind::Loop { init, condition, step, body, is_do: true });
            }
            ast::IterationStatementData::While(condition, body) => {
                (None, Some(condition), None, body)
            }
            ast::IterationStatementData::For(init, rest, body) => {
                let kind = match &init.content {
                    ast::ForInitStatementData::Declaration(variables) => {
                        self.declaration(variables)?
                    }
                    ast::ForInitStatementData::Expression(expr) => {
                        self.expression_statement(expr.as_ref())?
                    }
                };
                let init = Box::new(Statement { kind, span: self.span(init) });
                (Some(init), rest.condition.as_ref(), rest.post_expr.as_deref(), body)
            }
        };
        let condition = match condition.map(|condition| &condition.content) {
            None => None,
            Some(ast::ConditionData::Expr(condition)) => Some(self.expr(condition)?),
            Some(ast::ConditionData::Assignment(ty, name, value)) => {
                let value = self.initializer(value, &Type::BOOL)?;
                self.declare(
                    self.name(name),
                    (Type::BOOL, self.span(&ty.ty)),
                    Qualifiers::default(),
                );
                Some(value)
            }
        };
        let step = self.optional(step)?;
        Some(StatementKind::Loop { init, condition, step, body: self.inner(body)?, is_do: false })
    }
}
