//! The words and symbols of Lua.

macro_rules! tokens {
    ($($name:ident $spelling:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Token {
            $($name,)*
            Name,
            Number,
            String,
            /// A byte that starts no token.
            Stray(u8),
            Eof,
        }

        impl Token {
            /// The keyword or symbol that is spelt `text`.
            pub fn spelt(text: &[u8]) -> Option<Token> {
                match text {
                    $($spelling => Some(Token::$name),)*
                    _ => None,
                }
            }

            /// How an error message refers to this kind of token.
            pub fn describe(self) -> String {
                match self {
                    $(Token::$name => format!("'{}'", $spelling.escape_ascii()),)*
                    Token::Name => "<name>".into(),
                    Token::Number => "<number>".into(),
                    Token::String => "<string>".into(),
                    Token::Stray(byte) if byte.is_ascii_graphic() => format!("'{}'", char::from(byte)),
                    Token::Stray(byte) => format!("'<\\{byte}>'"),
                    Token::Eof => "<eof>".into(),
                }
            }
        }
    };
}

tokens! {
    And b"and", Break b"break", Do b"do", Else b"else", ElseIf b"elseif", End b"end", False b"false", For b"for",
    Function b"function", Goto b"goto", If b"if", In b"in", Local b"local", Nil b"nil", Not b"not", Or b"or",
    Repeat b"repeat", Return b"return", Then b"then", True b"true", Until b"until", While b"while",

    Plus b"+", Minus b"-", Star b"*", Slash b"/", DoubleSlash b"//", Percent b"%", Caret b"^", Hash b"#",
    Ampersand b"&", Tilde b"~", Pipe b"|", ShiftLeft b"<<", ShiftRight b">>", Concat b"..",
    Equal b"==", NotEqual b"~=", Less b"<", LessEqual b"<=", Greater b">", GreaterEqual b">=",

    OpenParen b"(", CloseParen b")", OpenBrace b"{", CloseBrace b"}", OpenBracket b"[", CloseBracket b"]",
    Assign b"=", Semicolon b";", Colon b":", DoubleColon b"::", Comma b",", Dot b".", Ellipsis b"...",
}
