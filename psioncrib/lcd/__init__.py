"""The Series 3 screen: frame buffer, fonts, dialogs and menus. Knows no cribbage."""
