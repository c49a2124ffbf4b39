"""Invent film titles that show their genre. Each names a made-up place, so it is no real film's."""

from itertools import product

import numpy as np

from mlclass import Array

# For each genre: what its films are about, then how its places' names begin and how they end.
WORDS = {
    "Sci-Fi": (
        "Android Beacon Clone Comet Cyborg Eclipse Hologram Probe Reactor Robot Signal Starship",
        "Kelv Orth Quaz Syth Vex Xyl Zarn",
        "adon ara eon ion ox",
    ),
    "Adventure": (
        "Balloon Buccaneer Caravan Compass Explorer Galleon Idol Map Raft Treasure Volcano Voyage",
        "Balam Corom Jakar Maruv Ombal Tazum Zanj",
        "ando ari eka oro una",
    ),
    "Comedy": (
        "Banana Blunder Butler Caper Fiasco Goose Llama Muddle Picnic Pudding Trombone Uncle",
        "Bumble Dither Fuddle Giggle Piffle Snoozle Wobble",
        "bury by ford ham ton",
    ),
    "Romance": (
        "Bouquet Bride Duet Kiss Letter Locket Promise Serenade Summer Sweetheart Waltz Wedding",
        "Amor Bellam Cerul Fiorel Lavend Rosam Violam",
        "ella enne etto iva osa",
    ),
    "Horror": (
        "Banshee Crypt Curse Ghost Ghoul Haunting Mummy Phantom Scarecrow Vampire Werewolf Zombie",
        "Clammer Dank Dreary Gloam Grue Murk Shiver",
        "barrow fen marsh mire moor",
    ),
    "Western": (
        "Bandit Cowgirl Deputy Drifter Lasso Marshal Mustang Outlaw Posse Saloon Sheriff Wagon",
        "Bentspur Coldbean Dustboot Mulekick Rustnail Tinpan Twoskillet",
        "_Bluff _Creek _Flats _Gulch _Ridge",
    ),
    "Mystery": (
        "Alibi Burglar Cipher Clue Detective Footprint Forgery Inspector Key Riddle Spy Witness",
        "Cobble Drizzle Fogle Gaslit Hush Quill Sable",
        "court gate mews quay wharf",
    ),
    "Musical": (
        "Ballad Band Banjo Cabaret Chorus Crooner Diva Encore Fiddler Jukebox Overture Tango",
        "Allegro Doremi Jingle Razzle Swingle Tempo Tralala",
        "burg dale port vale ville",
    ),
}
GENRES = list(WORDS)
PATTERNS = [
    "The {thing} of {place}",
    "The {thing} from {place}",
    "The {place} {thing}",
    "The Great {place} {thing}",
    "Last {thing} in {place}",
    "Another {thing} in {place}",
    "No {thing} for {place}",
]


def titles(genres: Array, random: np.random.RandomState) -> list[str]:
    """Return a title for each index into GENRES. No two share both subject and place."""
    unused = [list(product(*(words.split() for words in WORDS[genre]))) for genre in GENRES]
    found = []
    for genre in genres:
        thing, start, end = unused[genre].pop(random.randint(len(unused[genre])))
        pattern = PATTERNS[random.randint(len(PATTERNS))]
        name = pattern.format(thing=thing, place=start + end.replace("_", " "))
        found.append(f"{name} [{GENRES[genre]}] ({random.randint(1950, 2000)})")
    return found
