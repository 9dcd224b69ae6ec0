"""Sentences for the reasons that all games share."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy

from referee.company_record import Unsound
from referee.play import Allowed, Illegal, Takes, Undealable
from referee.reasons import Code, Format
from referee.standings.points import BadScoring, Working
from referee.sums import BadSum
from referee.table import Afterwards, Agreed, Late, Seating
from referee.tournament_record import Unruly
from referee.tricks import Duty, Misdealt
from scorekeeper.copies.game_copy import Damaged
from scorekeeper.games.types import Words
from scorekeeper.imports.parser import Unreadable
from scorekeeper.spreadsheets.faults import Unusable
from scorekeeper.tickets import Barred, Stopped

COMMON: Mapping[Code, Words] = {
    Format.UNKNOWN_KEY: gettext_lazy("The key {name:quoted} is not known."),
    Format.KEY_TWICE: gettext_lazy("The key {name:quoted} is given twice."),
    Format.MISSING: gettext_lazy("{name:quoted} is missing."),
    Format.UNKNOWN_VALUE: gettext_lazy("{value:quoted} is not known; it can be: {allowed}."),
    Format.NOT_AN_OBJECT: gettext_lazy("Expected an object in curly braces, found {value:quoted}."),
    Format.NOT_A_LIST: gettext_lazy("Expected a list in square brackets, found {value:quoted}."),
    Format.NOT_TEXT: gettext_lazy("Expected text, found {value:quoted}."),
    Format.NOT_A_FLAG: gettext_lazy("Expected true or false, found {value:quoted}."),
    Format.NOT_A_NUMBER: gettext_lazy("{value:quoted} is not a number."),
    Format.NOT_WHOLE: gettext_lazy("{value:quoted} is not a whole number."),
    Format.NOT_A_TIME: gettext_lazy("{value:quoted} is not a date and time such as 2026-03-14T19:30."),
    Format.NOT_A_CARD: gettext_lazy("{value:quoted} is not a card. Write the rank and the suit: 7S, 10H, Q♦."),
    Format.TEN_OR_ACE: gettext_lazy("The T in {value:quoted} may be the ten or the ace. Write 10 or A."),
    Format.NOT_A_BID: gettext_lazy("{value:quoted} is not a contract. They run from 6S to 10NT."),
    Format.AMBIGUOUS_NUMBER: gettext_lazy("{value:quoted} could mean {one} or {other}. Write it as one of those."),
    Format.OUT_OF_RANGE: gettext_lazy("{value:quoted} is out of range; it must be from {low} to {high}."),
    Format.TOO_MANY_DECIMALS: gettext_lazy("{value:quoted} has too many decimals; the limit is {most}."),
    Format.LIST_LENGTH: gettext_lazy("The list’s length is {count}; the least is {low} and the most is {high}."),
    Format.TEXT_TOO_LONG: gettext_lazy("{value:quoted} is too long; the limit is {most} characters."),
    Format.UNPRINTABLE: gettext_lazy("The text holds a character that cannot be printed: {character}."),
    Format.EMPTY_NAME: gettext_lazy("A name is empty."),
    Format.INVISIBLE_NAME: gettext_lazy("This name has only invisible characters. Type it again."),
    Format.SAME_NAME: gettext_lazy(
        "{one:quoted} and {other:quoted} are the same name. Give the two players different names."
    ),
    Format.UNKNOWN_PLAYER: gettext_lazy("No player is called {player:quoted}."),
    Format.PLAYER_COUNT: gettext_lazy("This game is for {low} to {high} players, not {count}."),
    Format.TOO_MANY_ENTRIES: gettext_lazy("A game can hold {most} entries at most."),
    Format.NEWER_FORMAT: gettext_lazy("The record is in format {format}, and this version reads format {known}."),
    Format.NOT_A_RECORD: gettext_lazy("This is not a Scorekeeper record. It may be another program’s file."),
    Agreed.ADJUSTMENT: gettext_lazy("an adjustment"),
    Agreed.PENALTY: gettext_lazy("the penalty that the table agreed on"),
    Afterwards.AS_WRITTEN: gettext_lazy("as written"),
    Afterwards.SHARE_OF_THE_GAP: gettext_lazy("an even share of the rounding: the figures add up to {gap:signed}"),
    Afterwards.NO_FIGURE: gettext_lazy("The result has no figure for one player: {player}."),
    Afterwards.NO_PLACE: gettext_lazy("Give a place to every player or to none. One has no place: {player}."),
    Afterwards.NOT_ZERO: gettext_lazy(
        "The figures add up to {gap:signed}, not to zero. Rounding explains a gap of {most} at most."
    ),
    Afterwards.AFTER_PLAY: gettext_lazy("A result is a whole game, so nothing can be scored before it."),
    Afterwards.IS_THE_WHOLE_GAME: gettext_lazy("This game is only its result, so nothing can be added to it."),
    Seating.NOT_AT_TABLE: gettext_lazy("{player} is not at the table at this point."),
    Seating.ALREADY_SEATED: gettext_lazy("{player} is already at the table."),
    Seating.TABLE_FULL: gettext_lazy("The table is full: it has {count:players}."),
    Seating.TOO_FEW_LEFT: gettext_lazy("One player cannot go on alone. End the game instead."),
    Seating.NEIGHBOUR_GONE: gettext_lazy(
        "{gone} is not at the table at this point, so {player} sits next after {neighbour}."
    ),
    Late.JOINS_AFTER_THE_END: gettext_lazy("{player} joins a game that has already ended."),
    Late.AFTER_THE_END: gettext_lazy("Played after the end of the game."),
    Stopped.GAME_GONE: gettext_lazy("The game was deleted, or its link was replaced."),
    Stopped.SHEET_MOVED_ON: gettext_lazy(
        "The sheet has changed in the meantime, or that is done already. Look at it first."
    ),
    Stopped.NOT_ON_THE_SHEET: gettext_lazy("That entry was dropped on its way to the server, so it cannot come back."),
    Stopped.RULING_WOULD_MOVE: gettext_lazy(
        "That ruling was made in play, and would pass to another deal. Delete the ruling first."
    ),
    Stopped.GAME_IS_ON_THE_SERVER: gettext_lazy(
        "That game is kept on the server, which does not answer. Bring the other copy in again when it does."
    ),
    Stopped.CHANGED_SINCE: gettext_lazy("Some of that has been changed since, so nothing was taken back."),
    Stopped.COPIES_DIFFER: gettext_lazy(
        "This differs from the stored copy with its id, and nothing of it was stored. {differences} "
        "To choose between them, import it on the page “Import and backup”."
    ),
    Damaged.HISTORY: gettext_lazy("The key “history” is damaged. Take it out to import the rest."),
    Stopped.TOO_MANY_CHANGES: gettext_lazy(
        "A game can be changed {most} times at most. Export it and import it again."
    ),
}


PLAY: Mapping[Code, Words] = {
    Duty.FOLLOW_SUIT: gettext_lazy("The suit led is {suit}, and a hand that holds it must follow suit."),
    Duty.TRUMP: gettext_lazy("A hand with no {suit} must play a trump ({trumps}) if it holds one."),
    Misdealt.CARD_TWICE: gettext_lazy("The card {card} is there twice."),
    Misdealt.NOT_IN_DECK: gettext_lazy("The card {card} is not in this game’s deck."),
    Allowed.ANY_LEAD: gettext_lazy("No rule bars a lead of {card}."),
    Allowed.FOLLOWS_SUIT: gettext_lazy("{card} follows suit. Nobody has to play higher."),
    Allowed.TRUMPS: gettext_lazy("The hand has no {suit}, and {card} is a trump. Any trump will do."),
    Allowed.VOID: gettext_lazy("The hand has no {suit}, so it may discard {card}."),
    Allowed.VOID_AND_NO_TRUMPS: gettext_lazy(
        "The hand has no {suit} and no trump ({trumps}), so it may discard {card}."
    ),
    Illegal.AGAINST_DUTY: gettext_lazy("{card} may not be played. {duty}"),
    Illegal.NOT_HELD: gettext_lazy("{card} is not in the hand whose turn it is."),
    Illegal.ALREADY_PLAYED: gettext_lazy("{card} has already been played."),
    Takes.HIGHEST_OF_THE_SUIT_LED: gettext_lazy("{card} is the highest card of the suit led."),
    Takes.HIGHEST_TRUMP: gettext_lazy("{card} is the highest trump in the trick."),
    Undealable.HAND_COUNT: gettext_lazy("The number of hands is {count}; the least is {low} and the most is {high}."),
    Undealable.UNEQUAL_HANDS: gettext_lazy("The hands must be of equal length, but their lengths are {sizes}."),
    Undealable.HAND_SIZE: gettext_lazy("Each hand has {count:cards}; the least is {low} and the most is {high}."),
    Undealable.TOO_MANY_PLAYS: gettext_lazy("The number of plays is {count}, but the hands hold only {most:cards}."),
    Undealable.TRICK_TOO_LONG: gettext_lazy("That makes {count:cards}, and a trick here has {most}."),
    Undealable.NO_SUCH_SEAT: gettext_lazy("There is no seat {seat}. Seats count from 0 to {most}."),
}


FILES: Mapping[Code, Words] = {
    Unreadable.EMPTY: gettext_lazy("The input is empty."),
    Unreadable.ENCODING: gettext_lazy("Line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8."),
    Unreadable.NOT_JSON: gettext_lazy("This is not valid JSON: see line {line}, column {column}, at {near:quoted}."),
    Unreadable.NO_JSON_AT_ALL: gettext_lazy(
        "This is not a Scorekeeper record. It is not valid JSON: see line {line}, at {near:quoted}."
    ),
    Unreadable.CUT_OFF: gettext_lazy(
        "The JSON breaks off in line {line}, at {near:quoted}. The file may be incomplete."
    ),
    Unreadable.WRONG_QUOTES: gettext_lazy("JSON needs straight double quotes: see line {line}, column {column}."),
    Unreadable.TOO_DEEP: gettext_lazy(
        "The brackets that open in line {line} are nested far deeper than in any record."
    ),
    Unreadable.HUGE_NUMBER: gettext_lazy("A number in line {line} is far too long or too large."),
    Unreadable.NOT_A_RECORD: gettext_lazy(
        "This is not a Scorekeeper record: it is a {kind} file. Only JSON, saved as plain text, can be read."
    ),
}


COMPANY: Mapping[Code, Words] = {
    Unsound.IN_GAME: gettext_lazy("The group’s game {number} is refused. {cause}"),
    Unsound.IN_MEMBER: gettext_lazy("The group’s member {number} is refused. {cause}"),
    Unsound.IN_MONEY: gettext_lazy("The group’s money line {number} is refused. {cause}"),
    Unsound.NO_SUCH_GAME: gettext_lazy("No game before it in the file has the id {id:quoted}."),
    BadSum.NOT_ABOVE_ZERO: gettext_lazy("The amount must be above zero, and {value:quoted} is not."),
    BadSum.SMALLER_THAN_A_COIN: gettext_lazy("An amount has two decimals at most, and {value:quoted} has more."),
    BadSum.TWO_CURRENCIES: gettext_lazy("The amount {value:quoted} is not in the currency {currency:quoted}."),
    Unsound.PAYS_HIMSELF: gettext_lazy("{player} is on both sides. Name two different people."),
    Unsound.NAME_TAKEN: gettext_lazy("The name {name:quoted} already belongs to a member: {member}."),
    Unsound.TOO_MANY_NAMES: gettext_lazy("A group can have {most} names at most, counting other spellings."),
    Unsound.TOO_MUCH_MONEY: gettext_lazy("A group can have {most} payments and opening balances at most."),
    Unsound.SOMEONE_ELSE: gettext_lazy(
        "Somebody here is already called {name:quoted}. If it is one person, merge them."
    ),
    Unsound.PLAYED_TOGETHER: gettext_lazy("{one} and {other} have played at one table, so they are two people."),
}


SPREADSHEETS: Mapping[Code, "Words"] = {
    Unusable.TOO_LARGE: gettext_lazy(
        "The spreadsheet is too large. It can be {mb} MB, with up to {games} games, {rows} rows and {columns} columns."
    ),
    Unusable.UNPACKS_TOO_LARGE: gettext_lazy(
        "This workbook unpacks to more than can be read. Save the sheet with the results as CSV."
    ),
    Unusable.EMPTY: gettext_lazy("The spreadsheet is empty."),
    Unusable.OTHER_FILE: gettext_lazy("This file is {kind}, which is not read as a sheet. Save it as .xlsx or CSV."),
    Unusable.NOT_A_WORKBOOK: gettext_lazy("This is not an .xlsx workbook, or it is damaged. Save it as .xlsx or CSV."),
    Unusable.NOT_TEXT: gettext_lazy("This is neither a workbook nor a text. Save the sheet as .xlsx or as UTF-8 CSV."),
    Unusable.NEEDS_A_GAME: gettext_lazy("This is a spreadsheet. Say which game it holds, with --game: {games}."),
    Unusable.NO_SUCH_SHEET: gettext_lazy("The workbook has no sheet {name:quoted}. It has: {sheets}."),
    Unusable.NO_HEADINGS: gettext_lazy("No row of headings was found. Put the players’ names above their columns."),
    Unusable.NO_PLAYERS: gettext_lazy("No column has a player’s name above it and figures below."),
    Unusable.NO_RESULTS: gettext_lazy("There is a column of names, but none of their results."),
    Unusable.DOWN_THE_SIDE: gettext_lazy(
        "Each player has a row here. Give each a column instead: copy the table, then Paste special → Transpose."
    ),
    Unusable.NO_GAMES: gettext_lazy("There are no figures below the headings."),
    Unusable.NO_PAD: gettext_lazy("The rows are rounds, but for this game only final results can be read."),
    Unusable.DAY_OR_MONTH_FIRST: gettext_lazy("Nothing in the dates says whether {value:quoted} has the day first."),
    Unusable.IN_ROW: gettext_lazy("Row {row}: {cause}"),
    Unusable.IN_COLUMN: gettext_lazy("{cause} It is in the column {column:quoted}."),
    Unusable.BROKEN_QUOTES: gettext_lazy("A quotation mark is never closed, or a cell is far too long."),
    Unusable.NOT_A_DATE: gettext_lazy("{value:quoted} is not a date such as 14.03.2019 or 3 Apr 2019."),
    Unusable.OTHER_WAY_ROUND: gettext_lazy("{value:quoted} has its day and month the other way around."),
    Unusable.NO_FIGURE: gettext_lazy("There is a name with no figure: {player}."),
    Unusable.TWICE: gettext_lazy("One player is in this game twice: {player}."),
    Unusable.MAY_BE_CORRECTED: gettext_lazy(
        "An earlier spreadsheet had this row with other figures, another date or another name. "
        "To say whether it is a correction, bring the sheet in on the group’s page."
    ),
    Unusable.NO_HEADING: gettext_lazy("Column {column} has no name above it."),
    Unusable.ABOVE_THE_HEADINGS: gettext_lazy("It looks like a game, but has no headings above it."),
}


TOURNAMENT: Mapping[Code, Words] = {
    Unruly.IN_ROUND: gettext_lazy("Round {round} is refused. {cause}"),
    Unruly.AT_TABLE: gettext_lazy("Round {round}, table {table}: {cause}"),
    Unruly.IN_ADJUSTMENT: gettext_lazy("Adjustment {number} is refused. {cause}"),
    Unruly.ANOTHER_GAME: gettext_lazy("This table plays {found:quoted}, and the tournament {game:quoted}."),
    Unruly.NOT_ENTERED: gettext_lazy("The tournament’s list of players has no {player:quoted}."),
    Unruly.AT_TWO_TABLES: gettext_lazy("{player} would also sit at table {table} in this round."),
    Unruly.TOO_MANY_ENTRANTS: gettext_lazy("A tournament can have {most} players at most."),
    Unruly.TOO_FEW_ENTRANTS: gettext_lazy("A round needs at least {least:players}."),
    BadScoring.BANDS_MUST_RISE: gettext_lazy(
        "Each band must end higher than the one before it, and only the last may have no end."
    ),
    BadScoring.RATE_BELOW_ZERO: gettext_lazy("A band cannot count below zero, and one has {value:quoted}."),
    BadScoring.PLACES_FOR_A_TABLE: gettext_lazy("A table of {players} needs a number for each place; given: {count}."),
    Working.BALANCE: gettext_lazy("the balance in this game: {result:signed}"),
    Working.BELOW_THE_MEAN: gettext_lazy("the table’s average {mean} minus the player’s {own} = {result:signed}"),
    Working.ABOVE_THE_MEAN: gettext_lazy("the player’s {own} minus the table’s average {mean} = {result:signed}"),
    Working.IN_A_BAND: gettext_lazy("{part:signed} counted at {rate} = {points:signed}"),
    Working.BEYOND_THE_BANDS: gettext_lazy("the last {part:signed} does not count"),
    Working.PLACE: gettext_lazy("place {place} of {players} gives {points}"),
    Working.SHARED_PLACES: gettext_lazy("places {first}–{last} are shared: ({shared:sum}) ÷ {count} = {points}"),
    Barred.GONE: gettext_lazy("The tournament was deleted, or its link was replaced."),
    Barred.MOVED_ON: gettext_lazy(
        "Something has changed in the meantime, or that is done already. Look it over first."
    ),
    Barred.STILL_PLAYING: gettext_lazy("Some tables are still playing. Wait for them, or close all tables."),
    Barred.HAS_BEGUN: gettext_lazy("Table {table} has begun to play, so its seats cannot change."),
    Barred.NEITHER_SEATED: gettext_lazy("Neither of the two has a seat in this round."),
    Barred.SWAPPED_AND_PLAYED: gettext_lazy(
        "One copy has swapped this table’s players, and the other has played with the old ones. Swap them back first."
    ),
    Barred.HAS_PLAYED: gettext_lazy("{player} has had a seat or points, and so stays on the list."),
}
