"""A word's dictionary form."""

from termdesk.tagger.rules import word_classes

_UNINFLECTED = ("NOUN", "VERB", "ADJ")


def lemma_of(word: str, tag: str) -> str:
    """In lower case. An irregular form comes first, then a known word, then a guess."""
    word = word.lower()
    if tag in _UNINFLECTED or not (kind := word_classes().get(tag.partition("_")[0])):
        return word
    stripped = (word.removesuffix(old) + new for old, new in kind.endings if word.endswith(old))
    guesses = list(filter(None, stripped))
    likely = [form for form in guesses if form in kind.known]
    likely += [form for form in guesses if not form.isalpha()]
    irregular = [form for form in reversed(kind.irregular.get(word, ())) if form not in likely]
    return (irregular or likely or guesses or [word])[0].lower()
