//! Parses statements.

use super::{Parser, Result};
use crate::compile::MAX_NESTING;
use crate::compile::lexer::quote;
use crate::compile::token::Token;
use crate::compile::tree::*;
use crate::numeral::Number;

impl Parser<'_> {
    /// The statements up to the end of a block, in the current scope.
    pub(super) fn statements(&mut self) -> Result<Block> {
        let mut statements = Vec::new();
        while !self.at_block_end() {
            match self.token() {
                Token::Semicolon => self.expect(Token::Semicolon)?,
                Token::DoubleColon => self.labels(&mut statements)?,
                token => {
                    statements.push(self.statement()?);
                    if token == Token::Return {
                        break;
                    }
                }
            }
        }
        Ok(Block { statements, last_line: self.last_line })
    }

    fn at_block_end(&self) -> bool {
        matches!(self.token(), Token::Else | Token::ElseIf | Token::End | Token::Until | Token::Eof)
    }

    fn block(&mut self) -> Result<Block> {
        self.scopes.enter_block();
        let block = self.statements()?;
        self.scopes.leave_block();
        Ok(block)
    }

    fn statement(&mut self) -> Result<Statement> {
        self.descend("blocks")?;
        let (token, line) = (self.token(), self.line());
        let kind = match token {
            Token::If => self.if_statement(line),
            Token::While => self.while_loop(line),
            Token::Do => self.do_block(line),
            Token::For => self.for_loop(line),
            Token::Repeat => self.repeat_loop(line),
            Token::Function => self.function_statement(line),
            Token::Local => self.local_statement(),
            Token::Return => self.return_statement(),
            Token::Break | Token::Goto => self.jump(),
            _ => self.call_or_assignment(),
        }?;
        self.depth -= 1;
        let is_compound = matches!(token, Token::If | Token::While | Token::For | Token::Repeat | Token::Function);
        Ok(Statement { kind, line: if is_compound { line } else { self.last_line }, first_line: line })
    }

    /// A run of labels and semicolons, read as one because what follows it decides the scope of every label in it.
    fn labels(&mut self, statements: &mut Vec<Statement>) -> Result<()> {
        let mut labels = Vec::new();
        loop {
            let (line, start) = (self.line(), self.current.span.start);
            if self.accept(Token::DoubleColon)? {
                let name = self.name()?;
                self.expect(Token::DoubleColon)?;
                labels.push((name, line, self.span_from(start)));
            } else if !self.accept(Token::Semicolon)? {
                break;
            }
        }
        // The condition after `until` still sees the block's variables.
        let ends_block = self.at_block_end() && self.token() != Token::Until;
        for (name, line, span) in labels.into_iter().rev() {
            let label = self.declare_label(name, line, span, ends_block)?;
            statements.push(Statement { kind: StatementKind::Label(label), line, first_line: line });
        }
        Ok(())
    }

    fn jump(&mut self) -> Result<StatementKind> {
        let start = self.current.span.start;
        if self.accept(Token::Break)? {
            self.scopes.add_break(self.last_line, self.span_from(start));
            return Ok(StatementKind::Break);
        }
        self.advance()?;
        let label = self.name()?;
        Ok(StatementKind::Goto(self.scopes.add_goto(label, self.last_line, self.span_from(start))))
    }

    fn do_block(&mut self, line: u32) -> Result<StatementKind> {
        self.advance()?;
        let block = self.block()?;
        self.expect_closing(Token::End, Token::Do, line)?;
        Ok(StatementKind::Do(block))
    }

    fn if_statement(&mut self, line: u32) -> Result<StatementKind> {
        let mut arms = Vec::new();
        while arms.is_empty() || self.token() == Token::ElseIf {
            let line = self.line();
            self.advance()?;
            let mut condition = self.expression()?;
            self.expect(Token::Then)?;
            self.blame_here(Some(&mut condition));
            arms.push((line, condition, self.block()?));
        }
        let otherwise = if self.accept(Token::Else)? { Some(self.block()?) } else { None };
        self.expect_closing(Token::End, Token::If, line)?;
        Ok(StatementKind::If { arms, otherwise })
    }

    fn while_loop(&mut self, line: u32) -> Result<StatementKind> {
        self.advance()?;
        let condition = self.expression()?;
        self.expect(Token::Do)?;
        self.scopes.enter_loop();
        let body = self.statements()?;
        self.scopes.leave_loop();
        self.expect_closing(Token::End, Token::While, line)?;
        Ok(StatementKind::While(condition, body))
    }

    fn repeat_loop(&mut self, line: u32) -> Result<StatementKind> {
        self.advance()?;
        self.scopes.enter_loop();
        let mut body = self.statements()?;
        self.expect_closing(Token::Until, Token::Repeat, line)?;
        let condition = self.expression()?;
        body.last_line = self.last_line;
        self.scopes.leave_loop();
        Ok(StatementKind::Repeat(body, condition))
    }

    fn for_loop(&mut self, line: u32) -> Result<StatementKind> {
        self.advance()?;
        self.scopes.enter_loop();
        let first_name = self.name()?;
        let is_numeric = match self.token() {
            Token::Assign => true,
            Token::Comma | Token::In => false,
            _ => return Err(self.error_near("'=' or 'in' expected")),
        };
        let state = self.scopes.variables.len();
        for _ in 0..if is_numeric { 3 } else { 4 } {
            self.declare(b"(for state)")?;
        }
        let mut variables = vec![self.declare(first_name)?];
        while self.accept(Token::Comma)? {
            variables.push(self.declare_name()?);
        }
        self.expect(if is_numeric { Token::Assign } else { Token::In })?;
        let advance_line = if is_numeric { line } else { self.line() };
        let values = if is_numeric { self.numeric_range() } else { self.expression_list() }?;
        self.expect(Token::Do)?;
        let prepare_line = self.last_line;
        self.scopes.activate();
        let body = self.block()?;
        self.scopes.leave_loop();
        self.expect_closing(Token::End, Token::For, line)?;
        let for_loop = Box::new(ForLoop { state, values, variables, body, prepare_line, advance_line });
        Ok(if is_numeric { StatementKind::NumericFor(for_loop) } else { StatementKind::GenericFor(for_loop) })
    }

    fn numeric_range(&mut self) -> Result<Vec<Expression>> {
        let start = self.expression()?;
        self.expect(Token::Comma)?;
        let limit = self.expression()?;
        let one = Expression::Literal(Literal::Number(Number::Integer(1)));
        let step = if self.accept(Token::Comma)? { self.expression()? } else { one };
        Ok(vec![start, limit, step])
    }

    fn return_statement(&mut self) -> Result<StatementKind> {
        self.advance()?;
        let is_bare = self.at_block_end() || self.token() == Token::Semicolon;
        let values = if is_bare { Vec::new() } else { self.expression_list()? };
        self.accept(Token::Semicolon)?;
        Ok(StatementKind::Return(values))
    }

    pub(super) fn declare_name(&mut self) -> Result<VariableId> {
        let name = self.name()?;
        self.declare(name)
    }

    fn local_statement(&mut self) -> Result<StatementKind> {
        self.advance()?;
        if self.accept(Token::Function)? {
            let variable = self.declare_name()?;
            self.scopes.activate();
            return Ok(StatementKind::LocalFunction(variable, self.function_body(false, self.line())?));
        }
        let variables = self.attributed_names()?;
        let values = if self.accept(Token::Assign)? { self.expression_list()? } else { Vec::new() };
        self.scopes.activate();
        Ok(self.without_constants(variables, values))
    }

    fn attributed_names(&mut self) -> Result<Vec<VariableId>> {
        let mut variables = Vec::new();
        let mut closes = false;
        while variables.is_empty() || self.accept(Token::Comma)? {
            let variable = self.declare_name()?;
            variables.push(variable);
            let start = self.current.span.start;
            if !self.accept(Token::Less)? {
                continue;
            }
            let name = self.name()?;
            self.expect(Token::Greater)?;
            let attribute = match name {
                b"const" => Ok(Attribute::Const),
                b"close" if closes => Err("multiple to-be-closed variables in local list".into()),
                b"close" => Ok(Attribute::Close),
                _ => Err(format!("unknown attribute {}", quote(name))),
            };
            let attribute = attribute.map_err(|message| self.error(message, self.span_from(start)))?;
            closes |= attribute == Attribute::Close;
            self.scopes.variables[variable].attribute = Some(attribute);
        }
        Ok(variables)
    }

    /// A `local` statement without its compile-time constants, whose uses become literals.
    fn without_constants(&mut self, variables: Vec<VariableId>, values: Vec<Expression>) -> StatementKind {
        // In an uneven list, taking a value out could move a call to the end, where it would give more values.
        if variables.len() != values.len() {
            return StatementKind::Local { variables, values, constants: Vec::new() };
        }
        let mut constants = Vec::new();
        let pairs = variables.into_iter().zip(values).filter(|(id, value)| {
            let variable = &mut self.scopes.variables[*id];
            if let (Some(Attribute::Const), Expression::Literal(literal)) = (variable.attribute, value) {
                variable.constant = Some(literal.clone());
                constants.push(*id);
            }
            variable.constant.is_none()
        });
        let (variables, values) = pairs.unzip();
        StatementKind::Local { variables, values, constants }
    }

    fn function_statement(&mut self, line: u32) -> Result<StatementKind> {
        self.advance()?;
        let start = self.current.span.start;
        let name = self.name()?;
        let span = self.span_from(start);
        let mut target = self.resolve(name)?;
        let mut variable = self.lookup(name);
        let mut is_method = false;
        while !is_method && matches!(self.token(), Token::Dot | Token::Colon) {
            is_method = self.token() == Token::Colon;
            let Step { action, line } = self.field_name()?;
            target = target.then(action, line);
            variable = None;
        }
        let function = Expression::Function(self.function_body(is_method, line)?);
        if let Some(variable) = variable {
            self.note_assignment(variable, span)?;
        }
        Ok(StatementKind::Assign { targets: vec![target], values: vec![function] })
    }

    fn call_or_assignment(&mut self) -> Result<StatementKind> {
        let mut targets = Vec::new();
        loop {
            let span = self.current.span.clone();
            let variable = self.lookup(&self.source[span.clone()]);
            let is_parenthesised = self.token() == Token::OpenParen;
            let primary = self.primary_expression()?;
            let primary_end = self.last_end;
            let expression = self.suffixes(primary)?;
            let has_suffixes = self.last_end != primary_end;
            if targets.is_empty() && !matches!(self.token(), Token::Assign | Token::Comma) {
                let is_call = expression.is_call();
                return match expression {
                    Expression::Chain(chain) if is_call => Ok(StatementKind::Call(chain)),
                    _ => Err(self.error_near("syntax error")),
                };
            }
            if expression.is_call() || (is_parenthesised && !has_suffixes) {
                return Err(self.error_near("syntax error"));
            }
            if let Some(variable) = variable.filter(|_| !has_suffixes) {
                self.note_assignment(variable, span)?;
            }
            targets.push(expression);
            if targets.len() > MAX_NESTING {
                return Err(self.error_near(&format!("too many targets in an assignment (limit is {MAX_NESTING})")));
            }
            if !self.accept(Token::Comma)? {
                self.expect(Token::Assign)?;
                return Ok(StatementKind::Assign { targets, values: self.expression_list()? });
            }
        }
    }

    fn note_assignment(&mut self, variable: VariableId, span: std::ops::Range<usize>) -> Result<()> {
        let variable = &mut self.scopes.variables[variable];
        variable.assigned = true;
        if variable.attribute.is_some() {
            let message = format!("attempt to assign to const variable {}", quote(&variable.name));
            return Err(self.error(message, span));
        }
        Ok(())
    }
}
