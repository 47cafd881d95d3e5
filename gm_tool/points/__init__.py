"""Points: Stamina, Mana, Drive, Favor, Momentum and Tension."""
