//! Parses expressions.

use super::{Parser, Result};
use crate::compile::fold;
use crate::compile::token::Token;
use crate::compile::tree::*;

#[derive(Clone, Copy)]
enum Binary {
    Arithmetic(Arithmetic),
    Compare(Comparison),
    Concat,
    Logical { stops_at: bool },
}

const UNARY_PRECEDENCE: u8 = 11;

fn unary_operator(token: Token) -> Option<Unary> {
    Some(match token {
        Token::Minus => Unary::Negate,
        Token::Tilde => Unary::Complement,
        Token::Not => Unary::Not,
        Token::Hash => Unary::Length,
        _ => return None,
    })
}

/// The operator and its precedence.
fn binary_operator(token: Token) -> Option<(Binary, u8)> {
    Some(match token {
        Token::Or => (Binary::Logical { stops_at: true }, 1),
        Token::And => (Binary::Logical { stops_at: false }, 2),
        Token::Equal => (Binary::Compare(Comparison::Equal), 3),
        Token::NotEqual => (Binary::Compare(Comparison::NotEqual), 3),
        Token::Less => (Binary::Compare(Comparison::Less), 3),
        Token::LessEqual => (Binary::Compare(Comparison::LessEqual), 3),
        Token::Greater => (Binary::Compare(Comparison::Greater), 3),
        Token::GreaterEqual => (Binary::Compare(Comparison::GreaterEqual), 3),
        Token::Pipe => (Binary::Arithmetic(Arithmetic::Or), 4),
        Token::Tilde => (Binary::Arithmetic(Arithmetic::Xor), 5),
        Token::Ampersand => (Binary::Arithmetic(Arithmetic::And), 6),
        Token::ShiftLeft => (Binary::Arithmetic(Arithmetic::Shl), 7),
        Token::ShiftRight => (Binary::Arithmetic(Arithmetic::Shr), 7),
        Token::Concat => (Binary::Concat, 8),
        Token::Plus => (Binary::Arithmetic(Arithmetic::Add), 9),
        Token::Minus => (Binary::Arithmetic(Arithmetic::Sub), 9),
        Token::Star => (Binary::Arithmetic(Arithmetic::Mul), 10),
        Token::Slash => (Binary::Arithmetic(Arithmetic::Div), 10),
        Token::DoubleSlash => (Binary::Arithmetic(Arithmetic::FloorDiv), 10),
        Token::Percent => (Binary::Arithmetic(Arithmetic::Mod), 10),
        Token::Caret => (Binary::Arithmetic(Arithmetic::Pow), 12),
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Expression> {
        self.expression_above(0)
    }

    pub(super) fn expression_list(&mut self) -> Result<Vec<Expression>> {
        let mut list = vec![self.expression()?];
        while self.accept(Token::Comma)? {
            self.blame_here(list.last_mut());
            list.push(self.expression()?);
        }
        Ok(list)
    }

    /// Stock Lua reads `a.b` only once it knows what the value is for, and blames the line that it has reached by
    /// then. This moves the blame for a final index to the last token read.
    pub(super) fn blame_here(&self, expression: Option<&mut Expression>) {
        if let Some(Expression::Chain(chain)) = expression
            && let Some(Step { action: Action::Index(_), line }) = chain.steps.last_mut()
        {
            *line = self.last_line;
        }
    }

    /// An expression whose binary operators all bind tighter than `floor`.
    fn expression_above(&mut self, floor: u8) -> Result<Expression> {
        self.descend("expressions")?;
        let mut left = match unary_operator(self.token()) {
            Some(operator) => self.unary(operator),
            None => self.simple_expression(),
        }?;
        while let Some((operator, precedence)) = binary_operator(self.token()).filter(|&(_, level)| level > floor) {
            let is_right_associative = matches!(self.token(), Token::Concat | Token::Caret);
            let line = self.line();
            self.advance()?;
            self.blame_here(Some(&mut left));
            let right = self.expression_above(precedence - u8::from(is_right_associative))?;
            left = self.combine(operator, left, right, line);
        }
        self.depth -= 1;
        Ok(left)
    }

    fn unary(&mut self, operator: Unary) -> Result<Expression> {
        let line = self.line();
        self.advance()?;
        let operand = self.expression_above(UNARY_PRECEDENCE)?;
        if let Expression::Literal(literal) = &operand
            && let Some(folded) = fold::unary(operator, literal)
        {
            return Ok(Expression::Literal(folded));
        }
        Ok(Expression::Unary { operator, operand: Box::new(operand), line })
    }

    fn combine(&self, operator: Binary, left: Expression, right: Expression, line: u32) -> Expression {
        match operator {
            Binary::Arithmetic(operator) => {
                if let (Expression::Literal(Literal::Number(a)), Expression::Literal(Literal::Number(b))) =
                    (&left, &right)
                    && let Some(folded) = fold::arithmetic(operator, *a, *b)
                {
                    return Expression::Literal(Literal::Number(folded));
                }
                left.then(Action::Arithmetic(operator, right), line)
            }
            Binary::Compare(comparison) => left.then(Action::Compare(comparison, right), self.last_line),
            Binary::Concat => match right {
                Expression::Concat { mut operands, line } => {
                    operands.insert(0, left);
                    Expression::Concat { operands, line }
                }
                right => Expression::Concat { operands: vec![left, right], line },
            },
            Binary::Logical { stops_at } => match left {
                Expression::Literal(ref literal) if literal.is_truthy() != stops_at => first_value(right),
                Expression::Logical { stops_at: same, mut operands } if same == stops_at => {
                    operands.push(right);
                    Expression::Logical { stops_at, operands }
                }
                left => Expression::Logical { stops_at, operands: vec![left, right] },
            },
        }
    }

    fn simple_expression(&mut self) -> Result<Expression> {
        match self.token() {
            Token::Nil | Token::Number | Token::String => self.advance().map(Expression::Literal),
            token @ (Token::True | Token::False) => {
                self.advance().map(|_| Expression::Literal(Literal::Boolean(token == Token::True)))
            }
            Token::Ellipsis if self.scopes.use_varargs() => self.advance().map(|_| Expression::Varargs),
            Token::Ellipsis => Err(self.error_near("cannot use '...' outside a vararg function")),
            Token::OpenBrace => self.table(),
            Token::Function => {
                self.advance()?;
                self.function_body(false, self.line()).map(Expression::Function)
            }
            _ => self.primary_expression().and_then(|primary| self.suffixes(primary)),
        }
    }

    pub(super) fn primary_expression(&mut self) -> Result<Expression> {
        match self.token() {
            Token::Name => self.name().and_then(|name| self.resolve(name)),
            Token::OpenParen => {
                let line = self.line();
                self.advance()?;
                let mut inner = self.expression()?;
                self.expect_closing(Token::CloseParen, Token::OpenParen, line)?;
                self.blame_here(Some(&mut inner));
                Ok(first_value(inner))
            }
            _ => Err(self.error_near("unexpected symbol")),
        }
    }

    /// Applies the indexes and calls that follow `subject`.
    pub(super) fn suffixes(&mut self, mut subject: Expression) -> Result<Expression> {
        loop {
            let Step { action, line } = match self.token() {
                Token::Dot => self.field_name(),
                Token::OpenBracket => {
                    self.bracketed().map(|key| Step { action: Action::Index(key), line: self.last_line })
                }
                Token::Colon => self.method_call(&mut subject),
                Token::OpenParen | Token::OpenBrace | Token::String => {
                    let line = self.line();
                    self.arguments().map(|arguments| Step { action: Action::Call(arguments), line })
                }
                _ => return Ok(subject),
            }?;
            subject = subject.then(action, line);
        }
    }

    /// A `.` or `:` and the name after it.
    pub(super) fn field_name(&mut self) -> Result<Step> {
        self.advance()?;
        let key = Expression::string(self.name()?);
        Ok(Step { action: Action::Index(key), line: self.last_line })
    }

    fn bracketed(&mut self) -> Result<Expression> {
        self.advance()?;
        let key = self.expression()?;
        self.expect(Token::CloseBracket)?;
        Ok(key)
    }

    fn method_call(&mut self, object: &mut Expression) -> Result<Step> {
        self.advance()?;
        let name = self.name()?.into();
        self.blame_here(Some(object));
        let (name_line, line) = (self.last_line, self.line());
        Ok(Step { action: Action::Method { name, name_line, arguments: self.arguments()? }, line })
    }

    fn arguments(&mut self) -> Result<Vec<Expression>> {
        match self.token() {
            Token::String | Token::OpenBrace => self.simple_expression().map(|argument| vec![argument]),
            Token::OpenParen => {
                let line = self.line();
                self.advance()?;
                let mut list = if self.token() == Token::CloseParen { Vec::new() } else { self.expression_list()? };
                self.expect_closing(Token::CloseParen, Token::OpenParen, line)?;
                self.blame_here(list.last_mut());
                Ok(list)
            }
            _ => Err(self.error_near("function arguments expected")),
        }
    }

    fn table(&mut self) -> Result<Expression> {
        let line = self.line();
        self.advance()?;
        let mut fields = Vec::new();
        while self.token() != Token::CloseBrace {
            self.blame_last_item_here(&mut fields);
            fields.push(self.field()?);
            if !self.accept(Token::Comma)? && !self.accept(Token::Semicolon)? {
                break;
            }
        }
        self.expect_closing(Token::CloseBrace, Token::OpenBrace, line)?;
        self.blame_last_item_here(&mut fields);
        Ok(Expression::Table(fields))
    }

    fn blame_last_item_here(&self, fields: &mut [Field]) {
        if let Some(Field::Item(item)) = fields.last_mut() {
            self.blame_here(Some(item));
        }
    }

    fn field(&mut self) -> Result<Field> {
        let key = match self.token() {
            Token::Name if self.peek()? == Token::Assign => self.name().map(Expression::string),
            Token::OpenBracket => self.bracketed(),
            _ => return self.expression().map(Field::Item),
        }?;
        self.expect(Token::Assign)?;
        self.expression().map(|value| Field::Keyed { key, value, line: self.last_line })
    }

    /// From the parameter list to the `end`.
    pub(super) fn function_body(&mut self, is_method: bool, line: u32) -> Result<Box<FunctionBody>> {
        self.enter_function(line);
        let parameters = self.parameters(is_method)?;
        let mut block = self.statements()?;
        let last_line = self.line();
        block.last_line = last_line;
        self.expect_closing(Token::End, Token::Function, line)?;
        self.leave_function(parameters, block, last_line).map(Box::new)
    }

    fn parameters(&mut self, is_method: bool) -> Result<Vec<VariableId>> {
        self.expect(Token::OpenParen)?;
        let mut parameters = if is_method { vec![self.declare(b"self")?] } else { Vec::new() };
        let mut more = self.token() != Token::CloseParen;
        while more {
            if self.accept(Token::Ellipsis)? {
                self.scopes.allow_varargs();
                break;
            }
            if self.token() != Token::Name {
                return Err(self.error_near("<name> or '...' expected"));
            }
            parameters.push(self.declare_name()?);
            more = self.accept(Token::Comma)?;
        }
        self.scopes.activate();
        self.expect(Token::CloseParen)?;
        Ok(parameters)
    }
}

fn first_value(expression: Expression) -> Expression {
    if expression.is_multiple() { Expression::FirstValue(Box::new(expression)) } else { expression }
}
