"""The commands on cards: /card, /image, /rulings, /legal, /prints, /price, /flavor, /makes and /search."""
