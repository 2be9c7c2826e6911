//! Finite fields. An element is a number below the order, whose base-p digits are a polynomial's coefficients.

/// The prime of which `n` is a power, if it is one.
pub(crate) fn prime_power(n: usize) -> Option<usize> {
    let prime = (2..).take_while(|p| p * p <= n).find(|&p| n.is_multiple_of(p)).unwrap_or(n);
    let rest = (n > 1).then(|| std::iter::successors(Some(n), |&n| n.is_multiple_of(prime).then(|| n / prime)).last());
    (rest == Some(Some(1))).then_some(prime)
}

/// The smallest prime power from `n` on.
pub(crate) fn next_prime_power(mut n: usize) -> usize {
    while prime_power(n).is_none() {
        n += 1;
    }
    n
}

pub(crate) struct Field {
    pub order: usize,
    prime: usize,
    /// The powers of a primitive element, twice over, and their inverse.
    powers: Vec<usize>,
    logs: Vec<usize>,
}

impl Field {
    /// `order` must be a prime power. Tries each reduction of the top power of x until x is primitive.
    pub fn new(order: usize) -> Self {
        let prime = prime_power(order).unwrap_or(order);
        let mut field = Self { order, prime, powers: Vec::new(), logs: vec![0; order] };
        for reduction in (1..order).filter(|reduction| reduction % prime != 0) {
            let times_x = |&a: &usize| {
                let product = (0..a * prime / order).fold(a * prime % order, |sum, _| field.add(sum, reduction));
                (product != 1).then_some(product)
            };
            field.powers = std::iter::successors(Some(1), times_x).collect();
            if field.powers.len() == order - 1 {
                break;
            }
        }
        field.powers.iter().enumerate().for_each(|(log, &power)| field.logs[power] = log);
        field.powers.extend_from_within(..);
        field
    }

    pub fn add(&self, mut a: usize, mut b: usize) -> usize {
        if self.prime == 2 {
            return a ^ b;
        }
        if self.prime == self.order {
            return if a + b < self.order { a + b } else { a + b - self.order };
        }
        let (mut sum, mut place) = (0, 1);
        while a + b > 0 {
            sum += (a + b) % self.prime * place;
            (a, b, place) = (a / self.prime, b / self.prime, place * self.prime);
        }
        sum
    }

    pub fn sub(&self, a: usize, b: usize) -> usize {
        self.add(a, self.mul(b, self.prime - 1))
    }

    pub fn mul(&self, a: usize, b: usize) -> usize {
        if a == 0 || b == 0 { 0 } else { self.powers[self.logs[a] + self.logs[b]] }
    }

    /// `b` must not be 0.
    pub fn div(&self, a: usize, b: usize) -> usize {
        self.mul(a, self.powers[self.order - 1 - self.logs[b]])
    }

    pub fn dot(&self, a: &[usize], b: &[usize]) -> usize {
        a.iter().zip(b).fold(0, |sum, (&a, &b)| self.add(sum, self.mul(a, b)))
    }

    /// In a field of odd order, an element that is no square.
    pub fn non_square(&self) -> usize {
        self.powers[1]
    }

    /// In a field of odd order, whether `a` is no square.
    pub fn is_non_square(&self, a: usize) -> bool {
        self.logs[a] % 2 == 1
    }
}

/// The `length` lowest digits of `number` in `base`, lowest first.
pub(crate) fn digits(mut number: usize, base: usize, length: usize) -> Vec<usize> {
    (0..length)
        .map(|_| {
            let digit = number % base;
            number /= base;
            digit
        })
        .collect()
}
