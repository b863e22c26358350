//! The grammar of a number, worked out exactly as it is read.
//!
//! ```text
//! number  = sum [(":" | "to") sum ["against"]]
//! sum     = share {("+" | "-") share}
//! share   = counts ("in" | "out of" | "per") counts | product [("in" | "out of" | "per") product]
//! counts  = whole {"+" whole}
//! product = power {["*" | "/" | "of"] power} ["times"]
//! power   = {"+" | "-"} atom ["^" power]
//! atom    = ["%"] amount ["%"] {noun} | "(" sum ")" ["%"]
//! amount  = (digits | words) [fraction] {"million" | "thirds" | …}
//! ```
//!
//! Only a bracket multiplies without a sign. `of` divides after a whole number and multiplies after
//! a share.

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::numeral::{self, Numeral, Size};
use super::token::Token;
use super::{Ratio, ReadError, WrittenAs, power_of_ten};

/// The longest that the top or the bottom of a fraction may grow on the way to a result.
const MAX_BITS: usize = 1000;

/// A value, and how it was written.
#[derive(Clone, Debug)]
pub(super) struct ArithmeticTerm {
    pub value: Ratio,
    pub form: WrittenAs,
}

impl From<Numeral> for ArithmeticTerm {
    fn from(Numeral { value, places, significant }: Numeral) -> Self {
        Self { value, form: WrittenAs::Digits { places, significant, bare: true } }
    }
}

impl ArithmeticTerm {
    fn worked_out(value: Ratio) -> Result<Self, ReadError> {
        let value = value.canonicalize().relax();
        if bits(&value) > MAX_BITS {
            return Err(ReadError::TooLong);
        }
        Ok(Self { value, form: WrittenAs::Arithmetic { out_of_hundred: false } })
    }

    fn is_plain(&self) -> bool {
        matches!(self.form, WrittenAs::Digits { bare: true, .. })
    }

    fn is_whole(&self) -> bool {
        self.is_plain() && self.value.fract().is_zero()
    }

    /// Whether this is 100, or was worked from it as a percentage is.
    fn is_on_hundred(&self) -> bool {
        (self.is_plain() && self.value == power_of_ten(2))
            || self.form == WrittenAs::Arithmetic { out_of_hundred: true }
    }

    fn on_hundred(self, out_of_hundred: bool) -> Self {
        Self { form: WrittenAs::Arithmetic { out_of_hundred }, ..self }
    }

    fn over(self, bottom: Self, in_words: bool) -> Result<Self, ReadError> {
        if bottom.value.is_zero() {
            return Err(ReadError::OverZero);
        }
        let quotient = Self::worked_out(&self.value / &bottom.value)?;
        if self.is_plain() && bottom.is_plain() {
            let form = WrittenAs::Fraction { part: self.value, whole: bottom.value, in_words };
            return Ok(Self { form, ..quotient });
        }
        Ok(quotient.on_hundred(self.is_on_hundred() && !bottom.is_on_hundred()))
    }
}

fn bits(value: &Ratio) -> usize {
    value.numerator().unsigned_abs().bit_len().max(value.denominator().bit_len())
}

/// Works out all of `tokens`. A numeral that stands alone is taken to be of `size`.
pub(super) fn evaluate(tokens: &[Token], size: Size) -> Result<ArithmeticTerm, ReadError> {
    let numerals = || {
        tokens.iter().filter_map(|it| if let Token::Digits(text) = it { Some(text) } else { None })
    };
    let alone = numerals().count() == 1 && !tokens.contains(&Token::OutOf);
    let size = if alone { size } else { Size::beside(numerals().map(String::as_str)) };
    let mut parser = Parser { rest: tokens, size };
    let term = parser.number()?;
    match parser.rest {
        [] => Ok(term),
        [Token::Sign(')'), ..] => Err(ReadError::Brackets),
        _ => Err(ReadError::NotANumber),
    }
}

#[derive(Clone)]
struct Parser<'a> {
    rest: &'a [Token],
    size: Size,
}

impl Parser<'_> {
    fn eat(&mut self, token: &Token) -> bool {
        let found = self.rest.first() == Some(token);
        self.skip(usize::from(found));
        found
    }

    fn skip(&mut self, tokens: usize) {
        self.rest = &self.rest[tokens..];
    }

    fn number(&mut self) -> Result<ArithmeticTerm, ReadError> {
        let first = self.sum()?;
        if !self.eat(&Token::Sign(':')) {
            return Ok(first);
        }
        let second = self.sum()?;
        let (pro, con) = if self.eat(&Token::Against) { (second, first) } else { (first, second) };
        if pro.value < Ratio::ZERO || con.value < Ratio::ZERO {
            return Err(ReadError::Negative);
        }
        let both = ArithmeticTerm::worked_out(&pro.value + &con.value)?;
        Ok(ArithmeticTerm { form: WrittenAs::Odds, ..pro.over(both, false)? })
    }

    fn sum(&mut self) -> Result<ArithmeticTerm, ReadError> {
        let mut total = self.share()?;
        while let [Token::Sign(sign @ ('+' | '-')), ..] = self.rest {
            self.skip(1);
            let next = if *sign == '+' { self.share()?.value } else { -self.share()?.value };
            total =
                ArithmeticTerm::worked_out(&total.value + next)?.on_hundred(total.is_on_hundred());
        }
        Ok(total)
    }

    fn share(&mut self) -> Result<ArithmeticTerm, ReadError> {
        let mut ahead = self.clone();
        let part = match self.rest.contains(&Token::OutOf).then(|| ahead.counts()).flatten() {
            Some(counts) if ahead.rest.first() == Some(&Token::OutOf) => {
                *self = ahead;
                counts
            }
            _ => self.product()?,
        };
        if !self.eat(&Token::OutOf) {
            return Ok(part);
        }
        // In `8 out of 8 + 99` the sum is the whole. In `1 in 4 + 1 in 5` it is not.
        let mut ahead = self.clone();
        let whole = match (ahead.counts(), ahead.rest) {
            (Some(counts), [] | [Token::Sign(')'), ..]) => {
                *self = ahead;
                counts
            }
            _ => self.power()?,
        };
        let whole = match self.rest {
            // `1 in 2 × 10^6` is one number in scientific notation.
            [Token::Sign('*'), Token::Digits(ten), Token::Sign('^'), ..] if ten == "10" => {
                self.skip(1);
                ArithmeticTerm {
                    value: ArithmeticTerm::worked_out(whole.value * self.power()?.value)?.value,
                    ..whole
                }
            }
            _ => whole,
        };
        let share = part.over(whole, true)?;
        self.product_from(share)
    }

    /// Whole numbers added up, if that is what comes next. Brackets around more than one number
    /// are left to `product`, so that looking ahead stays cheap.
    fn counts(&mut self) -> Option<ArithmeticTerm> {
        let whole = |parser: &mut Self| {
            let is_marked = matches!(parser.rest, [Token::Sign('('), _, Token::Sign(')'), ..]);
            if is_marked { parser.atom() } else { parser.figure() }
                .ok()
                .filter(ArithmeticTerm::is_whole)
        };
        let mut total = whole(self)?;
        while self.eat(&Token::Sign('+')) {
            total.value += whole(self)?.value;
        }
        Some(total)
    }

    fn product(&mut self) -> Result<ArithmeticTerm, ReadError> {
        let first = self.power()?;
        self.product_from(first)
    }

    fn product_from(&mut self, mut product: ArithmeticTerm) -> Result<ArithmeticTerm, ReadError> {
        loop {
            let is_share =
                !product.is_plain() || (product.value < Ratio::ONE && !product.is_whole());
            product = match self.rest {
                [Token::Sign('*'), nouns @ ..] if nouns.iter().all(|it| *it == Token::Noun) => {
                    self.rest = &[];
                    return Ok(product);
                }
                [sign @ (Token::Sign('/' | '÷') | Token::Of), ..]
                    if *sign != Token::Of || !is_share =>
                {
                    self.skip(1);
                    product.over(self.power()?, *sign == Token::Of)?
                }
                [next @ (Token::Sign('*' | '(') | Token::Of), ..] => {
                    self.skip(usize::from(*next != Token::Sign('(')));
                    let factor = self.power()?;
                    let scaled = product.is_on_hundred() || factor.is_on_hundred();
                    ArithmeticTerm::worked_out(product.value * factor.value)?
                        .on_hundred(scaled && *next != Token::Of)
                }
                _ => return Ok(product),
            };
        }
    }

    fn power(&mut self) -> Result<ArithmeticTerm, ReadError> {
        if self.eat(&Token::Sign('+')) {
            return self.power();
        } else if self.eat(&Token::Sign('-')) {
            return ArithmeticTerm::worked_out(-self.power()?.value);
        }
        let base = self.atom()?;
        if !self.eat(&Token::Sign('^')) {
            return Ok(base);
        }
        // In `2 × 10^-6%` the sign belongs to the whole number, and not to its exponent.
        let digits = usize::from(self.rest.first() == Some(&Token::Sign('-')));
        let (exponent, shift) = match self.rest.get(digits..) {
            Some([Token::Digits(_), Token::Percent(shift), ..]) => {
                let exponent = Self { rest: &self.rest[..=digits], ..*self }.power()?;
                self.skip(digits + 2);
                (exponent, *shift)
            }
            _ => (self.power()?, 0),
        };
        let (exponent, fraction) = exponent.value.split_at_point();
        if !fraction.is_zero() {
            return Err(ReadError::Root);
        }
        let times = usize::try_from((&exponent).unsigned_abs()).ok();
        let times = times
            .filter(|times| times.saturating_mul(bits(&base.value)) <= 2 * MAX_BITS)
            .ok_or(ReadError::TooLong)?;
        let raised = ArithmeticTerm::worked_out(base.value.pow(times as isize))?;
        let raised = if exponent < 0.into() {
            ArithmeticTerm::worked_out(Ratio::ONE)?.over(raised, false)?
        } else {
            raised
        };
        ArithmeticTerm::worked_out(raised.value * power_of_ten(-shift))
    }

    fn atom(&mut self) -> Result<ArithmeticTerm, ReadError> {
        if !self.eat(&Token::Sign('(')) {
            return self.figure();
        }
        let inner = self.sum()?;
        if !self.eat(&Token::Sign(')')) {
            return Err(if self.rest.is_empty() {
                ReadError::Brackets
            } else {
                ReadError::NotANumber
            });
        }
        match self.percent() {
            Some(shift) => ArithmeticTerm::worked_out(inner.value * power_of_ten(-shift)),
            None => Ok(inner),
        }
    }

    fn percent(&mut self) -> Option<isize> {
        let [Token::Percent(shift), ..] = self.rest else { return None };
        self.skip(1);
        Some(*shift)
    }

    /// An amount with its unit, and any words for what it counts.
    fn figure(&mut self) -> Result<ArithmeticTerm, ReadError> {
        let before = self.percent();
        let is_percentage = before.is_some() || matches!(self.rest, [_, Token::Percent(_), ..]);
        let amount = self.amount(if is_percentage { Size::Small } else { self.size })?;
        let term = match (before.or_else(|| self.percent()), amount.form) {
            (None, form) => ArithmeticTerm { value: amount.value, form },
            (Some(shift), WrittenAs::Digits { places, significant, .. }) => ArithmeticTerm {
                value: amount.value * power_of_ten(-shift),
                form: WrittenAs::Digits { places: places + shift, significant, bare: false },
            },
            (Some(shift), _) => ArithmeticTerm::worked_out(amount.value * power_of_ten(-shift))?,
        };
        while self.eat(&Token::Noun) {}
        Ok(term)
    }

    fn amount(&mut self, size: Size) -> Result<ArithmeticTerm, ReadError> {
        // In `1/2%` the unit is that of the whole fraction. In `1 ÷ 2%` it is not.
        let mut ahead = self.clone();
        if let (Some(fraction), [Token::Percent(_), ..]) = (ahead.fraction(), ahead.rest) {
            *self = ahead;
            return ArithmeticTerm::worked_out(fraction);
        }
        let (numeral, length) = match self.rest {
            [Token::Digits(text), ..] => (numeral::read(text, size)?, 1),
            [Token::Word(tens @ 20..), Token::Word(ones @ 1..10), ..] => ((tens + ones).into(), 2),
            [Token::Word(number), ..] => ((*number).into(), 1),
            [Token::Article, Token::Multiple(_) | Token::Part(_), ..] => (1.into(), 1),
            [Token::Multiple(100..) | Token::Part(_), ..] => (1.into(), 0),
            [Token::Fraction(_), ..] => (0.into(), 0),
            _ => return Err(ReadError::NotANumber),
        };
        self.skip(length);
        let (significant, mut term) = (numeral.significant, ArithmeticTerm::from(numeral));
        if !self.rest.is_empty()
            && term.is_whole()
            && let Some(fraction) = self.fraction()
        {
            term = ArithmeticTerm::worked_out(term.value + fraction)?;
        }
        loop {
            term = match self.rest {
                [Token::Multiple(size), ..] => {
                    let value = ArithmeticTerm::worked_out(term.value * Ratio::from(*size))?.value;
                    ArithmeticTerm {
                        value,
                        form: WrittenAs::Digits { places: 0, significant, bare: true },
                    }
                }
                [Token::Part(size), ..] => {
                    ArithmeticTerm::worked_out(term.value / Ratio::from(*size))?
                }
                // `half a million`
                [Token::Article, Token::Multiple(_) | Token::Percent(_), ..] => term,
                _ => return Ok(term),
            };
            self.skip(1);
        }
    }

    /// The proper fraction that ends a mixed number.
    fn fraction(&mut self) -> Option<Ratio> {
        let (fraction, length) = match self.rest {
            [Token::Fraction(fraction), ..] => (fraction.clone(), 1),
            [Token::Digits(top), Token::Sign('/'), Token::Digits(bottom), ..] => {
                (super::divide(top.parse::<u32>().ok()?, bottom.parse::<u32>().ok()?)?, 3)
            }
            [Token::And, Token::Article, Token::Part(size), ..] => (super::divide(1u8, *size)?, 3),
            _ => return None,
        };
        if fraction >= Ratio::ONE {
            return None;
        }
        self.skip(length);
        Some(fraction)
    }
}
