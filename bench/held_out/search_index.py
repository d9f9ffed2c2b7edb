"""Index a library of articles and answer queries on it. Words are stemmed and listed with
their positions; queries rank by BM25, ask for exact phrases or exclude words, and a word
that is not in the index is corrected to the commonest one that is one edit away."""

import math
import sys
import time
from collections import Counter, defaultdict, namedtuple

SIZE = 1500

LETTERS = "etaoinshrdlucm"
ENDINGS = ["", "", "", "s", "ed", "ing", "ly"]
STOP_WORDS = frozenset(["the", "of", "and", "a", "to", "in"])
K1, B = 1.2, 0.75

Result = namedtuple("Result", "score article")


class Random:
    def __init__(self, seed):
        self.state = seed

    def below(self, limit):
        self.state = self.state * 48271 % 2147483647
        return self.state % limit

    def skewed(self, items):
        return items[self.below(1 + self.below(1 + self.below(len(items))))]


def stem(word):
    for ending in ("ing", "ed", "ly", "s"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            return word[:-len(ending)]
    return word


def terms_of(text):
    for word in text.lower().split():
        word = word.strip(".,;?")
        if word and word not in STOP_WORDS:
            yield stem(word)


def one_edit_from(word):
    halves = [(word[:i], word[i:]) for i in range(len(word) + 1)]
    dropped = {left + right[1:] for left, right in halves if right}
    swapped = {left + right[1] + right[0] + right[2:] for left, right in halves if len(right) > 1}
    changed = {left + letter + right[1:] for left, right in halves if right for letter in LETTERS}
    return dropped | swapped | changed


class Index:
    def __init__(self):
        self.postings = defaultdict(dict)
        self.frequency = Counter()
        self.lengths = []

    def add(self, text):
        article = len(self.lengths)
        terms = list(terms_of(text))
        for position, term in enumerate(terms):
            self.postings[term].setdefault(article, []).append(position)
        self.frequency.update(terms)
        self.lengths.append(len(terms))

    def correct(self, term):
        if term in self.frequency:
            return term
        known = [other for other in one_edit_from(term) if other in self.frequency]
        return max(known, key=lambda other: (self.frequency[other], other), default=None)

    def rank(self, terms, excluded=(), count=5):
        average = sum(self.lengths) / len(self.lengths)
        banned = {article for term in excluded for article in self.postings[term]}
        scores = defaultdict(float)
        for term in terms:
            found = self.postings[term]
            rarity = math.log(1 + (len(self.lengths) - len(found) + 0.5) / (len(found) + 0.5))
            for article, positions in found.items():
                if article not in banned:
                    damping = K1 * (1 - B + B * self.lengths[article] / average)
                    scores[article] += rarity * len(positions) * (K1 + 1) / (len(positions) + damping)
        results = [Result(round(score, 6), article) for article, score in scores.items()]
        return sorted(results, reverse=True)[:count]

    def phrase(self, terms):
        lists = [self.postings[term] for term in terms]
        shared = set(lists[0]).intersection(*lists[1:])
        return sorted(article for article in shared
                      if any(all(start + gap in found[article] for gap, found in enumerate(lists))
                             for start in lists[0][article]))


def write_article(rng, words):
    sentences = []
    for _ in range(4 + rng.below(10)):
        sentence = " ".join(rng.skewed(words) + ENDINGS[rng.below(7)] if rng.below(4) else "the"
                            for _ in range(5 + rng.below(12)))
        sentences.append(sentence.capitalize() + ".;?"[rng.below(3)])
    return " ".join(sentences)


def run(n):
    rng = Random(1876)
    words = ["".join(LETTERS[rng.below(14)] for _ in range(4 + rng.below(5))) for _ in range(4000)]
    index = Index()
    for _ in range(n):
        index.add(write_article(rng, words))
    checksum = phrases = corrected = 0
    for number in range(n // 2):
        typed = [rng.skewed(words) for _ in range(3)]
        if number % 3 == 0:
            typed[0] = typed[0][:2] + "e" + typed[0][3:]
        asked = list(terms_of(" ".join(typed)))
        terms = [term for term in map(index.correct, asked) if term]
        corrected += terms != asked
        if number % 4 == 0:
            phrases += len(index.phrase(terms[:2])) if terms else 0
        for result in index.rank(terms[:2], excluded=terms[2:]):
            checksum = (checksum * 31 + result.article) % 1000000007
    return (f"terms={len(index.frequency)} commonest={index.frequency.most_common(2)} "
            f"corrected={corrected} phrases={phrases} checksum={checksum}")


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
