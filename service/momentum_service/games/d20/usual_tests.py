"""What a GM may ask the table to roll, in D&D and Pathfinder."""

USUAL_TESTS = (
    *("save", "check", "attack"),
    *("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
    *("fortitude", "reflex", "will", "concentration", "death"),
    *("acrobatics", "animal handling", "arcana", "athletics", "crafting", "deception", "diplomacy"),
    *("history", "insight", "intimidation", "investigation", "medicine", "nature", "occultism"),
    *("perception", "performance", "persuasion", "religion", "sleight of hand", "society", "stealth"),
    *("survival", "thievery"),
)
