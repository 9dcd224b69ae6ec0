"""The same app inside the phone's browser. docs/development/phone.md has the map."""
