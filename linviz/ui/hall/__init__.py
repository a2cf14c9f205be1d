"""What a lecture hall needs: a second screen, a console, a pointer, and a display that stays on."""
