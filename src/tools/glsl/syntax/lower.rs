//! From glsl-lang's declarations to ours. `None` always means "too deep".

use glsl_lang::ast;
use glsl_lang::transpiler::glsl::{FormattingState, show_type_specifier_non_array};
use rustc_hash::FxHashMap;

use super::*;

pub struct Lowering {
    pub syntax: Syntax,
    /// Innermost last.
    pub scopes: Vec<FxHashMap<String, VariableId>>,
    pub overloads: FxHashMap<String, Vec<FunctionId>>,
    function: Option<FunctionId>,
    depth: usize,
}

pub fn unit(items: &[ast::ExternalDeclaration]) -> Option<Syntax> {
    let mut lowering = Lowering {
        syntax: Syntax::default(),
        scopes: vec![FxHashMap::default()],
        overloads: FxHashMap::default(),
        function: None,
        depth: 0,
    };
    for item in items {
        match &item.content {
            ast::ExternalDeclarationData::Declaration(declaration) => {
                let kind = lowering.declaration(declaration)?;
                lowering.syntax.declarations.push(Statement { kind, span: lowering.span(item) });
            }
            ast::ExternalDeclarationData::FunctionDefinition(function) => {
                lowering.function(&function.prototype, Some(function))?;
            }
            ast::ExternalDeclarationData::Preprocessor(_) => {}
        }
    }
    Some(lowering.syntax)
}

impl Lowering {
    pub fn span<T: ast::NodeContent>(&self, node: &ast::Node<T>) -> Span {
        node.span.map(|span| span.range()).unwrap_or_default().into()
    }

    pub fn deeper<T>(&mut self, lower: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let result = if self.depth > MAX_DEPTH { None } else { lower(self) };
        self.depth -= 1;
        result
    }

    pub fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.scopes.push(FxHashMap::default());
        let result = lower(self);
        self.scopes.pop();
        result
    }

    pub fn declare(
        &mut self,
        (name, name_span): (&str, Span),
        (ty, type_span): (Type, Span),
        qualifiers: Qualifiers,
    ) -> &mut Variable {
        let id = VariableId(self.syntax.variables.len());
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name.into(), id);
        }
        self.syntax.variables.push(Variable {
            id,
            name: name.into(),
            ty,
            scope: self.function.map_or(Scope::Global, Scope::Local),
            qualifiers,
            block: None,
            constant: None,
            name_span,
            type_span,
        });
        &mut self.syntax.variables[id.0]
    }

    pub fn name<'a>(&self, name: &'a ast::Identifier) -> (&'a str, Span) {
        (name.as_str(), self.span(name))
    }

    fn qualifiers(&mut self, written: Option<&ast::TypeQualifier>) -> Option<Qualifiers> {
        use ast::{StorageQualifierData as S, TypeQualifierSpecData as Q};
        let Some(written) = written else { return Some(Qualifiers::default()) };
        let mut qualifiers = Qualifiers { span: self.span(written), ..Qualifiers::default() };
        for qualifier in &written.qualifiers {
            match &qualifier.content {
                Q::Storage(it) if it.content == S::Centroid => {
                    qualifiers.sampling = Some("centroid")
                }
                Q::Storage(it) if it.content == S::Sample => qualifiers.sampling = Some("sample"),
                Q::Storage(storage) => {
                    qualifiers.storage = match storage.content {
                        S::Const => Storage::Const,
                        S::In => Storage::In,
                        S::Out => Storage::Out,
                        S::InOut => Storage::InOut,
                        S::Attribute => Storage::Attribute,
                        S::Varying => Storage::Varying,
                        S::Uniform => Storage::Uniform,
                        S::Buffer => Storage::Buffer,
                        _ => qualifiers.storage,
                    }
                }
                Q::Precision(written) => qualifiers.precision = Some(precision(written)),
                Q::Interpolation(interpolation) => {
                    qualifiers.interpolation = Some(match interpolation.content {
                        ast::InterpolationQualifierData::Smooth => "smooth",
                        ast::InterpolationQualifierData::Flat => "flat",
                        ast::InterpolationQualifierData::NoPerspective => "noperspective",
                    })
                }
                Q::Layout(layout) => {
                    for id in &layout.ids {
                        if let ast::LayoutQualifierSpecData::Identifier(name, value) = &id.content {
                            let value = self.optional(value.as_deref())?;
                            let value = value.and_then(|value| self.syntax.constant(&value));
                            qualifiers.layout.push((name.as_str().into(), value.map(|v| v as i64)));
                        }
                    }
                }
                Q::Invariant | Q::Precise => {}
            }
        }
        Some(qualifiers)
    }

    pub fn ty(&mut self, specifier: &ast::TypeSpecifier) -> Option<Type> {
        let ty = match &specifier.ty.content {
            ast::TypeSpecifierNonArrayData::TypeName(name) => {
                Type::named(name.as_str()).unwrap_or_else(|| Type::Struct(name.as_str().into()))
            }
            ast::TypeSpecifierNonArrayData::Struct(structure) => {
                let span = self.span(structure);
                let unnamed = || format!("struct at {}", span.start);
                let name = structure.name.as_ref().map_or_else(unnamed, |n| n.as_str().into());
                let fields = self.deeper(|this| this.fields(&structure.fields))?;
                self.syntax.structs.push(Struct { name: name.clone(), fields, block: None, span });
                Type::Struct(name)
            }
            _ => {
                let (mut name, mut state) = (String::new(), FormattingState::default());
                show_type_specifier_non_array(&mut name, &specifier.ty, &mut state).ok()?;
                Type::named(&name).unwrap_or(Type::Opaque(name))
            }
        };
        self.arrayed(ty, specifier.array_specifier.as_ref())
    }

    fn arrayed(&mut self, mut ty: Type, array: Option<&ast::ArraySpecifier>) -> Option<Type> {
        let dimensions = array.map_or(&[][..], |array| &array.dimensions);
        if dimensions.len() > MAX_DEPTH {
            return None;
        }
        for dimension in dimensions.iter().rev() {
            let length = match &dimension.content {
                ast::ArraySpecifierDimensionData::Unsized => None,
                ast::ArraySpecifierDimensionData::ExplicitlySized(length) => {
                    let length = self.expr(length)?;
                    self.syntax.constant(&length).map(|length| length as usize)
                }
            };
            ty = Type::Array(Box::new(ty), length);
        }
        Some(ty)
    }

    fn fields(&mut self, written: &[ast::StructFieldSpecifier]) -> Option<Vec<Field>> {
        let mut fields = Vec::new();
        for group in written {
            let qualifiers = self.qualifiers(group.qualifier.as_ref())?;
            let ty = self.ty(&group.ty)?;
            for field in &group.identifiers {
                fields.push(Field {
                    name: field.ident.as_str().into(),
                    ty: self.arrayed(ty.clone(), field.array_spec.as_ref())?,
                    qualifiers: qualifiers.clone(),
                    name_span: self.span(&field.ident),
                });
            }
        }
        Some(fields)
    }

    pub fn declaration(&mut self, declaration: &ast::Declaration) -> Option<StatementKind> {
        match &declaration.content {
            ast::DeclarationData::InitDeclaratorList(list) => return self.variables(list),
            ast::DeclarationData::Block(block) => return self.block(block),
            ast::DeclarationData::Precision(written, ty) => {
                return Some(StatementKind::Precision(precision(written), self.ty(ty)?));
            }
            ast::DeclarationData::FunctionPrototype(prototype) => self.function(prototype, None)?,
            ast::DeclarationData::TypeOnly(written) => {
                let qualifiers = self.qualifiers(Some(written))?;
                self.syntax.layouts.push(qualifiers);
            }
            ast::DeclarationData::Invariant(_) => {}
        }
        Some(StatementKind::Empty)
    }

    fn variables(&mut self, list: &ast::InitDeclaratorList) -> Option<StatementKind> {
        let head = &list.head;
        let qualifiers = self.qualifiers(head.ty.qualifier.as_ref())?;
        let (shared, type_span) = (self.ty(&head.ty.ty)?, self.span(&head.ty.ty));
        let first = head.name.iter().map(|name| (name, &head.array_specifier, &head.initializer));
        let rest = list.tail.iter().map(|v| (&v.ident.ident, &v.ident.array_spec, &v.initializer));
        let mut variables = Vec::new();
        for (name, array, value) in first.chain(rest) {
            let mut ty = self.arrayed(shared.clone(), array.as_ref())?;
            // The initialiser comes first: in `float max = max(a, b)` the call is the built-in.
            let value = match value {
                Some(value) => Some(self.initializer(value, &ty)?),
                None => None,
            };
            if let (Type::Array(_, None), Some(value)) = (&ty, &value) {
                ty = value.ty.clone();
            }
            let constant = value.as_ref().filter(|_| qualifiers.storage == Storage::Const);
            let constant = constant.and_then(|value| self.syntax.constant(value));
            let variable =
                self.declare(self.name(name), (ty, type_span.clone()), qualifiers.clone());
            variable.constant = constant;
            variables.push((variable.id, value));
        }
        Some(StatementKind::Declare(variables))
    }

    fn block(&mut self, block: &ast::Block) -> Option<StatementKind> {
        let qualifiers = self.qualifiers(Some(&block.qualifier))?;
        let (name, type_span) = (block.name.as_str().to_owned(), self.span(&block.name));
        let fields = self.fields(&block.fields)?;
        let mut variables = Vec::new();
        if let Some(instance) = &block.identifier {
            let ty = self.arrayed(Type::Struct(name.clone()), instance.array_spec.as_ref())?;
            let name = self.name(&instance.ident);
            variables.push((self.declare(name, (ty, type_span), qualifiers.clone()).id, None));
        } else {
            for field in &fields {
                let variable = self.declare(
                    (&field.name, field.name_span.clone()),
                    (field.ty.clone(), type_span.clone()),
                    Qualifiers { storage: qualifiers.storage, ..field.qualifiers.clone() },
                );
                variable.block = Some(name.clone());
                variables.push((variable.id, None));
            }
        }
        let span = self.span(block);
        self.syntax.structs.push(Struct { name, fields, block: Some(qualifiers), span });
        Some(StatementKind::Declare(variables))
    }

    fn parameter(&mut self, parameter: &ast::FunctionParameterDeclaration) -> Option<VariableId> {
        use ast::FunctionParameterDeclarationData::{Named, Unnamed};
        let (qualifiers, ty, name) = match &parameter.content {
            Named(qualifiers, declarator) => (qualifiers, &declarator.ty, Some(&declarator.ident)),
            Unnamed(qualifiers, ty) => (qualifiers, ty, None),
        };
        let qualifiers = self.qualifiers(qualifiers.as_ref())?;
        let (element, span) = (self.ty(ty)?, self.span(ty));
        let ty = self.arrayed(element, name.and_then(|name| name.array_spec.as_ref()))?;
        let name = name.map_or(("", span.end..span.end), |name| self.name(&name.ident));
        Some(self.declare(name, (ty, span), qualifiers).id)
    }

    fn function(
        &mut self,
        prototype: &ast::FunctionPrototype,
        definition: Option<&ast::FunctionDefinition>,
    ) -> Option<()> {
        let (name, name_span) = self.name(&prototype.name);
        let returns = self.ty(&prototype.ty.ty)?;
        let outer = self.function;
        self.scoped(|this| {
            let mut parameters: Vec<_> =
                prototype.parameters.iter().map(|p| this.parameter(p)).collect::<Option<_>>()?;
            let declared = parameters.clone();
            parameters.retain(|&id| this.syntax[id].ty != Type::Void);
            let syntax = &mut this.syntax;
            let types =
                |ids: &[VariableId]| ids.iter().map(|&id| &syntax[id].ty).collect::<Vec<_>>();
            let overloads = this.overloads.entry(name.into()).or_default();
            let same = |id: &&FunctionId| types(&syntax[**id].parameters) == types(&parameters);
            let earlier = overloads.iter().find(same).copied();
            let id = earlier.unwrap_or(FunctionId(syntax.functions.len()));
            for parameter in declared {
                syntax.variables[parameter.0].scope = Scope::Parameter(id);
            }
            let (name, body) = (name.into(), None);
            let span = definition.map_or(this.span(prototype), |whole| this.span(whole));
            let function = Function { id, name, returns, parameters, body, name_span, span };
            if earlier.is_none() {
                this.overloads.entry(function.name.clone()).or_default().push(id);
                this.syntax.functions.push(function);
            } else if definition.is_some() {
                this.syntax.functions[id.0] = function;
            }
            if let Some(definition) = definition {
                this.function = Some(id);
                let kind =
                    StatementKind::Block(this.statements(&definition.statement.statement_list)?);
                let span = this.span(&definition.statement);
                this.syntax.functions[id.0].body = Some(Statement { kind, span });
            }
            this.function = outer;
            Some(())
        })
    }
}

fn precision(written: &ast::PrecisionQualifier) -> Precision {
    match written.content {
        ast::PrecisionQualifierData::High => Precision::High,
        ast::PrecisionQualifierData::Medium => Precision::Medium,
        ast::PrecisionQualifierData::Low => Precision::Low,
    }
}
