//! Declarations, with their qualifiers and types.

use super::{Expected, Parsed, Parser};
use crate::syntax::ast::*;
use crate::syntax::terminal::{Meaning, Shape};
use crate::text::Kind;

impl<'t> Parser<'_, 't> {
    pub(super) fn may_start_declaration(&self) -> bool {
        self.shape.is_qualifier() || self.starts_type_specifier() || self.shape == Shape::PrecisionStatement
    }

    /// The same where an expression may start too, as one does with a constructor.
    pub(super) fn starts_declaration(&self) -> bool {
        if !self.shape.is_type() {
            return self.may_start_declaration();
        }
        let mut depth = 0;
        for token in &self.input.tokens[self.at + 1..] {
            match token.shape.punctuation() {
                Kind::LeftBracket => depth += 1,
                kind if depth == 0 || kind == Kind::Semicolon => return kind != Kind::LeftParen,
                Kind::RightBracket => depth -= 1,
                _ => {}
            }
        }
        true
    }

    pub(super) fn declaration(&mut self) -> Parsed<Declaration<'t>> {
        let (declaration, also) = self.declaration_before_end()?;
        self.expect(Kind::Semicolon, also).map(|()| declaration)
    }

    /// A declaration without its `;`, and what could have continued it.
    pub(super) fn declaration_before_end(&mut self) -> Parsed<(Declaration<'t>, Expected)> {
        if self.shape == Shape::PrecisionStatement {
            return Ok((self.precision_statement()?, Expected::empty()));
        }
        let qualifiers = self.qualifiers()?;
        let names = match (self.shape, self.shape_after().punctuation()) {
            (Shape::Punctuation(Kind::Semicolon), _) => &[],
            (Shape::Name, Kind::Semicolon | Kind::Comma) => self.separated(Self::name)?,
            (Shape::Name, _) => return self.interface_block(qualifiers),
            _ if self.starts_type_specifier() => return self.typed_declaration(qualifiers),
            _ => return self.reject(Expected::TYPE | Expected::SEMICOLON),
        };
        Ok((Declaration::Qualify(self.arena.alloc(qualifiers), names), Expected::COMMA))
    }

    fn precision_statement(&mut self) -> Parsed<Declaration<'t>> {
        self.advance();
        let Meaning::Precision(precision) = self.input.at(self.at).meaning else {
            return self.reject(Expected::PRECISION);
        };
        self.advance();
        Ok(Declaration::Precision(precision, self.arena.alloc(self.type_specifier()?)))
    }

    fn interface_block(&mut self, qualifiers: Qualifiers<'t>) -> Parsed<(Declaration<'t>, Expected)> {
        let (name, members) = (self.name()?, self.members()?);
        let instance = (self.shape == Shape::Name).then(|| self.declarator()).transpose()?;
        let also = if instance.is_none() { Expected::NAME } else { Expected::empty() };
        Ok((Declaration::Block(self.arena.alloc(InterfaceBlock { qualifiers, name, members, instance })), also))
    }

    fn typed_declaration(&mut self, qualifiers: Qualifiers<'t>) -> Parsed<(Declaration<'t>, Expected)> {
        let ty = self.type_specifier()?;
        if self.shape == Shape::Name && self.shape_after() == Shape::Punctuation(Kind::LeftParen) {
            let (name, parameters) = (self.name()?, self.parameters()?);
            let prototype = self.arena.alloc(Prototype { qualifiers, result: ty, name, parameters });
            return Ok((Declaration::Prototype(prototype), Expected::empty()));
        }
        // The specification's grammar lets the first name be missing, as in `float, a;`.
        let has_names = self.eat(Kind::Comma) || self.shape == Shape::Name;
        let declarators = if has_names { self.separated(Self::initialized_declarator)? } else { &[] };
        let also = match declarators {
            [] => Expected::NAME,
            [.., Declarator { initializer: Some(_), .. }] => Expected::COMMA,
            [Declarator { brackets: None, .. }] => Expected::COMMA | Expected::ASSIGN | Expected::LEFT_PAREN,
            _ => Expected::COMMA | Expected::ASSIGN,
        };
        Ok((Declaration::Variables(self.arena.alloc(Variables { qualifiers, ty, declarators })), also))
    }

    fn parameters(&mut self) -> Parsed<&'t [&'t Variables<'t>]> {
        self.open(Kind::LeftParen)?;
        let declarator = |this: &mut Self| match this.shape {
            Shape::Name => this.declarator().map(|declarator| this.only(declarator)),
            _ => Ok(&[][..]),
        };
        let parameters =
            if self.is(Kind::RightParen) { &[] } else { self.separated(|this| this.variables(declarator))? };
        let lacks_name = parameters.last().is_some_and(|last| last.declarators.is_empty());
        self.close(Kind::RightParen, if lacks_name { Expected::NAME } else { Expected::COMMA }).map(|()| parameters)
    }

    /// `bool name = value` in the header of a loop.
    pub(super) fn condition_variable(&mut self) -> Parsed<&'t Variables<'t>> {
        self.variables(|this| {
            let name = this.name()?;
            this.pass(Kind::Assign)?;
            let initializer = Some(this.initializer()?);
            Ok(this.only(Declarator { name, brackets: None, initializer }))
        })
    }

    fn only(&self, declarator: Declarator<'t>) -> &'t [Declarator<'t>] {
        std::slice::from_ref(self.arena.alloc(declarator))
    }

    /// Qualifiers, a type, and what `declarators` reads.
    fn variables(&mut self, declarators: fn(&mut Self) -> Parsed<&'t [Declarator<'t>]>) -> Parsed<&'t Variables<'t>> {
        let (qualifiers, ty) = (self.qualifiers()?, self.type_specifier()?);
        Ok(self.arena.alloc(Variables { qualifiers, ty, declarators: declarators(self)? }))
    }

    fn members(&mut self) -> Parsed<List<'t, &'t Variables<'t>>> {
        self.nested(|this| {
            this.pass(Kind::LeftBrace)?;
            let mut members = this.list();
            while !this.eat(Kind::RightBrace) {
                members.push(this.listed(|this| {
                    let member = this.variables(|this| this.separated(Self::declarator))?;
                    this.expect(Kind::Semicolon, Expected::COMMA).map(|()| member)
                })?);
            }
            Ok(members.into_bump_slice())
        })
    }

    fn declarator(&mut self) -> Parsed<Declarator<'t>> {
        Ok(Declarator { name: self.name()?, brackets: self.brackets()?, initializer: None })
    }

    fn initialized_declarator(&mut self) -> Parsed<Declarator<'t>> {
        let declarator = self.declarator()?;
        let initializer = self.eat(Kind::Assign).then(|| self.initializer()).transpose()?;
        Ok(Declarator { initializer, ..declarator })
    }

    fn initializer(&mut self) -> Parsed<Initializer<'t>> {
        if !self.is(Kind::LeftBrace) {
            return self.assignment().map(Initializer::Value);
        }
        let (start, mut parts) = (self.at, self.list());
        self.open(Kind::LeftBrace)?;
        while !self.is(Kind::RightBrace) {
            parts.push(self.initializer()?);
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.close(Kind::RightBrace, Expected::COMMA)?;
        Ok(Initializer::List(self.arena.alloc(self.node(start, parts.into_bump_slice()))))
    }

    fn brackets(&mut self) -> Parsed<Option<&'t Brackets<'t>>> {
        if !self.is(Kind::LeftBracket) {
            return Ok(None);
        }
        let (start, mut sizes) = (self.at, self.list());
        while self.is(Kind::LeftBracket) {
            self.open(Kind::LeftBracket)?;
            sizes.push((!self.is(Kind::RightBracket)).then(|| self.conditional()).transpose()?);
            self.close(Kind::RightBracket, Expected::empty())?;
        }
        Ok(Some(self.arena.alloc(self.node(start, sizes.into_bump_slice()))))
    }

    fn starts_type_specifier(&self) -> bool {
        self.shape.is_type() || self.shape == Shape::Struct
    }

    pub(super) fn type_specifier(&mut self) -> Parsed<TypeSpecifier<'t>> {
        let start = self.at;
        if !self.starts_type_specifier() {
            return self.reject(Expected::TYPE);
        }
        let element = match self.advance().meaning {
            Meaning::Type(ty) => ElementType::Builtin(ty),
            Meaning::Name(name) => ElementType::Named(name),
            _ => {
                let name = (!self.is(Kind::LeftBrace)).then(|| self.name()).transpose()?;
                ElementType::Struct(self.arena.alloc(StructDefinition { name, members: self.members()? }))
            }
        };
        let (element, brackets) = (self.node(start, element), self.brackets()?);
        Ok(TypeSpecifier { element, brackets, span: self.span_from(start) })
    }

    fn qualifiers(&mut self) -> Parsed<Qualifiers<'t>> {
        let (start, mut qualifiers) = (self.at, bumpalo::collections::Vec::new_in(self.arena));
        while self.shape.is_qualifier() {
            let start = self.at;
            let qualifier = match self.advance().meaning {
                Meaning::Name(word) => Qualifier::Word(word),
                Meaning::Precision(precision) => Qualifier::Precision(precision),
                _ => Qualifier::Layout(self.layout()?),
            };
            qualifiers.push(self.node(start, qualifier));
        }
        Ok(self.node(start, qualifiers.into_bump_slice()))
    }

    fn layout(&mut self) -> Parsed<&'t [Node<LayoutItem<'t>>]> {
        self.open(Kind::LeftParen)?;
        let items = self.separated(|this| {
            let (start, name) = (this.at, this.name()?.symbol);
            let value = this.eat(Kind::Assign).then(|| this.conditional()).transpose()?;
            Ok(this.node(start, LayoutItem { name, value }))
        })?;
        self.close(Kind::RightParen, Expected::COMMA | Expected::ASSIGN).map(|()| items)
    }
}
