"""A newcomer's questions, and what the first answers must say."""

import pytest
from django.utils import translation

from scorekeeper.games.kind import KINDS
from scorekeeper.rulebook.search import fold

FIRST = 3
QUESTIONS = {
    "en": {
        "shoot the moon": "all the hearts and the queen",
        "queen of spades": "Q♠ = 13",
        "auction": "ladder of bids",
        "how many cards": "deck has 32 cards",
        "how to score": "Made: to the pool",
        "renege": "Revoke",
        "who goes first": "opens both the bidding and the play",
        "how to score in hearts": "each heart = 1",
        "who deals next": "deal goes clockwise",
        "can I change my discard": "Discard changed",
        "what's a marriage": "marriage",
        "do you have to beat the card": "never have to beat",
        "how do we settle up": "To settle",
        "a player arrives late": "latecomer",
        "what's stalingrad": "pass 6♠",
        "points for the queen": "Q♠ = 13",
        "can the dealer whist": "dealer who sits out may",
        "gentleman whist": "gentleman",
        "what if there's a tie": "tie",
        "playing blind": "before looking",
        "how long is a game of hearts": "100 or more",
        "showed my cards": "Cards shown",
        "are there trumps in misere": "Misère has no trumps",
        "what is the widow": "aside",
        "do I have to trump": "must trump",
        "can I lead a heart": "hearts are broken",
        "when does the game end": "everyone has 20",
        "what if everyone passes": "If nobody bids",
        "how many tricks does a whister need": "defense must take",
        "what is a half whist": "half-whist",
        "someone looked at the talon": "look at the talon",
        "which way do we pass": "pass 3 cards left",
        "playing with 2 people": "dummy",
        "what beats misere": "A nine beats it",
        "jack of diamonds": "bonus for its taker",
        "can you skip a bid": "No jumps",
        "dealer exposed a card": "misdeal",
        "what does here mean": "match a bid",
        "penalty for leading out of turn": "lead out of turn",
        "how much is an overtrick worth": "extra tricks add nothing",
    },
    "ru": {
        "распасовка": "Если все спасовали",
        "пересдача": "Ошибка при сдаче",
        "дама пик": "Д♠ = 13",
        "кто ходит первым": "слева от сдающего, начинает",
        "как считать": "Сыграна: в пулю",
        "сколько карт": "В колоде 32 карты",
        "подсад": "ремиз",
        "кто сдаёт следующим": "по часовой стрелке",
        "можно ли поменять снос": "Замена сноса",
        "что такое марьяж": "марьяж",
        "надо ли перебивать": "Перебивать не обязательно",
        "опоздавший игрок": "Опоздавший садится",
        "амнистия на распасах": "прощают",
        "сколько очков за даму": "Д♠ = 13",
        "может ли сдающий вистовать": "может завистовать сдающий",
        "джентльменский вист": "джентльмен",
        "что если ничья": "Ничья",
        "игра в тёмную": "не глядя в карты",
        "до скольки играют в червы": "100 или больше",
        "засветил карту": "засвечен",
        "есть ли козыри на мизере": "нет ни козырей",
        "выход из распасов": "Серию распасов",
        "обязательно ли класть козыря": "без масти — козыря",
        "когда можно ходить с червей": "Ходить с червей можно",
        "когда заканчивается пуля": "пока каждый не наберёт",
        "сколько брать на висте": "Норма вистующих",
        "как уйти без трёх": "уйти без трёх",
        "что такое полвиста": "полвиста",
        "подсмотрел прикуп": "Просмотр прикупа",
        "кому передавать карты": "налево",
        "игра на двоих": "болван",
        "чем перебить мизер": "перебивает девятерная",
        "бубновый валет": "Премия тому",
        "можно ли прыгать в торговле": "Через ступень",
        "как расписать пулю": "При росписи",
        "сталинград": "6♠ обязаны",
        "жлобский вист": "пишет все висты",
        "сколько стоит мизер": "10 в пулю",
        "ход не в очередь": "Ход вне очереди",
        "что такое горка": "Гора",
        "лишние взятки": "лишние взятки ничего",
    },
}


def first_answers(client, language, question):
    with translation.override(language):
        found = client.get("/rules/", {"q": question}, headers={"Accept-Language": language}).context["found"]
        parts = [hit.part for book in found for hit in book.hits][:FIRST]
        return fold(" ".join(word for part in parts for text in (part.title, *part.text) for word in text.split()))


@pytest.mark.parametrize("language", QUESTIONS)
def test_a_question_is_answered_among_the_first_three_hits(client, language):
    missed = {
        question: answers[:200]
        for question, wanted in QUESTIONS[language].items()
        if fold(wanted) not in (answers := first_answers(client, language, question))
    }
    assert missed == {}


def test_the_rules_own_word_is_highlighted_for_a_synonym(client):
    assert "<mark>Revoke</mark>" in client.get("/rules/", {"q": "renege"}).text


@pytest.mark.parametrize(
    ("game", "language", "question", "wanted"),
    [
        ("hearts", "en", "how to play", "lowest score wins"),
        ("hearts", "en", "How do I win?", "lowest score wins"),
        ("hearts", "en", "how many cards to deal", "each gets 17 cards"),
        ("hearts", "en", "how to count the score at the end", "each heart"),
        ("hearts", "en", "missdeal", "misdeal"),
        ("hearts", "en", "луна", "all the hearts and the queen"),
        ("hearts", "ru", "как играть", "меньше всех"),
        ("bleaktrick", "en", "how do I win", "highest score wins"),
        ("bleaktrick", "en", "how many cards to deal", "each gets 12"),
        ("bleaktrick", "en", "how to count the score at the end", "add up your pile"),
        ("bleaktrick", "en", "treshold", "threshold"),
        ("preference", "en", "how do you play", "one player promises"),
        ("preference", "en", "how do I win", "most wins"),
        ("preference", "en", "how many cards to deal", "deck has 32"),
        ("preference", "en", "how to count the score at the end", "to settle"),
        ("preference", "en", "mizer", "misere"),
        ("preference", "en", "прикуп", "talon"),
        ("preference", "ru", "whists", "вист"),
        ("preference", "ru", "мизир", "мизер"),
        ("preference", "ru", "сколько карт сдавать", "32 карты"),
        ("preference", "ru", "как посчитать очки в конце", "при росписи"),
    ],
)
def test_a_beginner_is_answered_first_from_the_game_that_he_is_in(client, start, game, language, question, wanted):
    page = client.get(start(game=game).watch_url + "rules/", {"q": question}, headers={"Accept-Language": language})
    book = next(book for book in page.context["found"] if book.links)
    with translation.override(language):
        assert book.title == KINDS[game].label
    hit = book.hits[0]
    assert wanted in fold(" ".join(" ".join([hit.chapter.title, hit.part.title, *hit.part.text]).split()))
