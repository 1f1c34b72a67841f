"""Where a word ends and the suffixes that are set off from it begin: Şadi'nin, "Çalıkuşu"nu."""

import re
from collections.abc import Callable

# What may stand between the two: Şadi'nin, "Çalıkuşu"nu, (AB)'ye, A.Ş.'de, 3.sü
JOINT = re.compile(r"""[.!?]?['"”»)]{1,3}|\.(?=[a-zçğıöşü])""")
# The Persian link in Kur'an-ı Kerim and Kuva-yi Milliye is a suffix too.
PERSIAN_LINKS = ("ı", "i", "u", "ü", "yı", "yi")
_LONGEST_ENDING = 62


def split_ending(word: str, is_suffix: Callable[[str], bool]) -> tuple[str, str]:
    """Şadi'nin is ("Şadi", "nin"), O'Neill'in ("O'Neill", "in") and Kur'an ("Kur'an", "")."""
    stem, hyphen, link = word.rpartition("-")
    if hyphen and link in PERSIAN_LINKS and len(stem) > 1:
        word = stem
    base, ending = word, ""
    for joint in JOINT.finditer(word, 1):
        before, after = word[: joint.start()], word[joint.end() : joint.end() + _LONGEST_ENDING]
        after = after if after.isalpha() else JOINT.sub("", after)
        is_inner = joint[0] == "'" and len(before) <= 3 and not (before[1:] and before.isupper())
        if not is_inner or is_suffix(after):
            base, ending = before, after
            break
    # A.B.D. is ABD, but A.Ş. must not be aş.
    return base.replace(".", "") if base.count(".") > 1 else base, ending
