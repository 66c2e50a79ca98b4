"""All that is said about one distribution, two of them, or a Huffman code, in a chosen unit."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from logitlab.arrays import Floats
from logitlab.information import entropy as nats
from logitlab.information.codes import Code, name_symbols
from logitlab.information.distribution import Distribution
from logitlab.information.entropy import NATS_PER, Unit
from logitlab.information.huffman import Merge, fixed_length, huffman
from logitlab.results import Block, Readable, Real, Reals, Table


@dataclass(frozen=True, repr=False)
class Entropy(Readable):
    entropy: float
    information: Reals
    max_entropy: float
    """Of as many equally likely outcomes."""
    perplexity: float
    probabilities: Floats

    @classmethod
    def of(cls, p: Distribution, unit: Unit) -> "Entropy":
        size, entropy = NATS_PER[unit], nats.entropy(p)
        return cls(
            entropy=entropy / size,
            information=nats.information(p) / size,
            max_entropy=math.log(len(p)) / size,
            perplexity=math.exp(entropy),
            probabilities=p.probabilities,
        )


@dataclass(frozen=True, repr=False)
class Terms(Readable):
    """Each outcome's part."""

    entropy: Floats
    cross_entropy: Reals
    kl: Reals
    """p log(p/q). One may be negative; their sum never is."""


@dataclass(frozen=True, repr=False)
class Divergence(Readable):
    entropy: float
    cross_entropy: Real
    kl: Real
    reverse_kl: Real
    jensen_shannon: float
    """The divergence, not its square root."""
    entropy_of_q: float
    p: Floats
    q: Floats
    terms: Terms
    gradient: Floats
    """Of the cross-entropy in nats, by Q's logits: q − p."""

    @classmethod
    def of(cls, p: Distribution, q: Distribution, unit: Unit) -> "Divergence":
        size = NATS_PER[unit]
        return cls(
            entropy=nats.entropy(p) / size,
            cross_entropy=nats.cross_entropy(p, q) / size,
            kl=nats.kl(p, q) / size,
            reverse_kl=nats.kl(q, p) / size,
            jensen_shannon=nats.jensen_shannon(p, q) / size,
            entropy_of_q=nats.entropy(q) / size,
            p=p.probabilities,
            q=q.probabilities,
            terms=Terms(
                entropy=nats.cross_entropy_terms(p, p) / size,
                cross_entropy=nats.cross_entropy_terms(p, q) / size,
                kl=nats.kl_terms(p, q) / size,
            ),
            gradient=q.probabilities - p.probabilities,
        )

    def _blocks(self) -> Iterator[Block]:
        totals = [(name, value) for name, value in vars(self).items() if isinstance(value, float)]
        columns = {"p": self.p, "q": self.q, **vars(self.terms), "gradient": self.gradient}
        rows = list(zip(range(len(self.p)), *columns.values(), strict=True))
        yield from (Table([], totals), "", Table(["outcome", *columns], rows))


@dataclass(frozen=True, repr=False)
class Huffman(Readable):
    """Lengths are in bits."""

    symbols: list[str]
    codes: list[str | None]
    """In input order. None for an outcome that cannot occur."""
    expected_length: float
    entropy: float
    fixed_length: int
    merges: list[Merge]

    @classmethod
    def of(cls, p: Distribution, symbols: Sequence[str] | None) -> "Huffman":
        names, built = name_symbols(symbols, len(p)), huffman(p)
        return cls(
            symbols=names,
            codes=built.codes,
            expected_length=Code(built.codes).mean_length(p),
            entropy=nats.entropy(p) / NATS_PER["bits"],
            fixed_length=fixed_length(len(p)),
            merges=built.merges,
        )

    def _blocks(self) -> Iterator[Block]:
        yield f"{self.expected_length:.6g} bits a symbol; the entropy is {self.entropy:.6g}"
        yield Table(["symbol", "code"], list(zip(self.symbols, self.codes, strict=True)))
