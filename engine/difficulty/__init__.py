"""How hard a problem is: six uncertainty measures, a forecast, and the hard rows."""
