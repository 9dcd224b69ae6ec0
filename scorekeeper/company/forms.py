"""A company's forms."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.dates import MONTHS
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from referee.company_record import LONGEST_COMPANY_NAME, LONGEST_CURRENCY, Unsound
from referee.debts import Debts, Money, MoneyType
from referee.reasons import Format, Invalid
from referee.roster import Roster
from referee.schema import LONGEST_NAME, LONGEST_NOTE, check_visible, name_key, read_name
from referee.sums import read_sum
from scorekeeper.forms.fields import TextField, as_form_error, visible
from scorekeeper.forms.period import RecordDayField
from scorekeeper.wording import fill, refusal_message, say

LONGEST_LIST = 10_000  # characters, of names


class PlainForm(forms.Form):
    use_required_attribute = False

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)


class NamesField(forms.CharField):
    """Names with commas or line ends between them."""

    def __init__(self, **options: Any) -> None:
        attrs = {"rows": 2, "autocapitalize": "words", "spellcheck": "false"}
        super().__init__(widget=forms.Textarea(attrs), help_text=_("Separate them with commas."), **options)

    def clean(self, value: object) -> list[str]:
        text = super().clean(value)
        with as_form_error():
            if len(text) > LONGEST_LIST:
                raise Invalid(Format.TEXT_TOO_LONG(value=text, most=LONGEST_LIST))
            parts = text.replace(";", ",").replace("\n", ",").split(",")
            names = [read_name(part) for part in parts if part.strip()]
            for name in names:
                check_visible(name)
        return names


def _company_name() -> TextField:
    return TextField(label=_("The group’s name"), longest=LONGEST_COMPANY_NAME, required=True, validators=[visible])


class JoinForm(PlainForm):
    """Which of a browser's games join. The older ones go as one tick, since a request holds only so many fields."""

    games = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    older = forms.BooleanField(required=False, initial=True)
    as_members = forms.BooleanField(label=_("Make their players members"), required=False, initial=True)


class NewCompanyForm(JoinForm):
    key = forms.CharField(widget=forms.HiddenInput, max_length=32)
    name = _company_name()
    members = NamesField(label=_("Members"), required=False)


class SetUpForm(PlainForm):
    name = _company_name()
    season_starts = forms.TypedChoiceField(label=_("A season begins in"), choices=list(MONTHS.items()), coerce=int)


class AddMembersForm(PlainForm):
    members = NamesField(label=_("New members"))


class RenameForm(PlainForm):
    new = TextField(
        label=pgettext_lazy("of a player", "Name"), longest=LONGEST_NAME, required=True, validators=[visible]
    )


class MoneyForm(PlainForm):
    key = forms.CharField(widget=forms.HiddenInput, max_length=32)
    # The pk of the last money line when the form was opened, and of a later one that the user was then asked about.
    after = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**62)
    despite = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    # The payment, far above its debt, of which the user has said that he means it.
    meant = forms.CharField(required=False)
    amount = forms.CharField(
        label=pgettext_lazy("money", "Amount"), widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
    )
    currency = TextField(label=_("Currency"), longest=LONGEST_CURRENCY, widget=forms.TextInput({"list": "currencies"}))
    day = RecordDayField(label=_("Date"), required=False)
    note = TextField(label=_("Note"), longest=LONGEST_NOTE)

    def __init__(
        self,
        type: MoneyType,
        roster: Roster,
        people: Sequence[str],
        debts: Debts,
        data: QueryDict | None,
        initial: dict[str, Any],
    ) -> None:
        if data:
            data = data.copy()
            # Another phone may have renamed or merged either of them while the form was open.
            for name in ("payer", "payee"):
                data[name] = roster.who(data.get(name, ""))
        super().__init__(data, initial=initial)
        self.type, self._debts = type, debts
        paid = type == MoneyType.PAID
        labels = {"payer": _("Who paid") if paid else _("Who owes"), "payee": _("To whom")}
        for name, label in labels.items():
            self.fields[name] = forms.ChoiceField(
                label=label,
                choices=[("", "—"), *((person, person) for person in people)],
                error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose one.")),
            )

    def clean(self) -> None:
        payer, payee = self.cleaned_data.get("payer"), self.cleaned_data.get("payee")
        if payer and payee and name_key(payer) == name_key(payee):
            self.add_error("payee", say(Unsound.PAYS_HIMSELF(player=payer)))
        if self.cleaned_data.get("amount") is None:
            return
        try:
            coins, currency = read_sum(self.cleaned_data["amount"], self.cleaned_data.get("currency", ""))
        except Invalid as refusal:
            self.add_error("amount", refusal_message(refusal))
            return
        if self.type == MoneyType.PAID and payer and payee and not currency:
            currency = self._currency_of_debt(payer, payee)
        self.cleaned_data |= {"amount": coins, "currency": self._debts.spelt(currency)}

    def _currency_of_debt(self, payer: str, payee: str) -> str:
        # With nothing owed, it is a payment in advance or the second half of a double tap.
        currencies = self._debts.currencies_owed(payer, payee) or list(self._debts.balances)
        if not currencies or "" in currencies:
            return ""
        if len(currencies) > 1:
            self.add_error("currency", fill(_("Say which currency: {currencies}."), currencies=currencies))
        return currencies[0]

    @property
    def money(self) -> Money:
        answers = (self.cleaned_data[name] for name in ("payer", "payee", "amount", "currency", "day", "note"))
        return Money(self.type, *answers)


class PastedLinkForm(PlainForm):
    link = forms.CharField(
        label=_("Open a link"),
        max_length=100_000,
        widget=forms.TextInput(
            {
                "placeholder": _("Paste it here"),
                "inputmode": "url",
                "autocomplete": "off",
                "autocapitalize": "none",
                "spellcheck": "false",
            }
        ),
    )
