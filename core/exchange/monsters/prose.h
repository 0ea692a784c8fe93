#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::d20 {

/// The whole match, and then each group. One that took no part is empty.
using Groups = std::vector<std::string>;

/// A stat block's text, to be taken apart with regular expressions. It is in lower case, with `ft` for feet, `save` for
/// a saving throw, and `<2d6+3>` for `10 (2d6 + 3)`.
///
/// In a pattern, AMOUNT, DC, SIZE and CONDITION each stand for groups, and THE for a noun phrase such as "the dragon".
class Prose {
public:
    explicit Prose(std::string_view written);

    bool isEmpty() const { return m_text.empty(); }
    /// Anywhere.
    std::optional<Groups> find(std::string_view pattern) const;
    /// At the start, which is then dropped.
    std::optional<Groups> take(std::string_view pattern);
    void removeAll(std::string_view pattern);

private:
    std::string m_text;
};

/// From feet, and at least 1.
int tilesOf(const std::string& feet);
int wholeIn(const std::string& digits);

} // namespace sandtable::d20
