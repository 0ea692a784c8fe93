#pragma once

#include "core/grid/tile.h"

#include <QObject>

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace sandtable {

/// What the user has picked or is pointing at, shared by every panel. Units are held by id, which survives edits.
class Selection : public QObject {
    Q_OBJECT

public:
    struct Pointer {
        Tile tile;
        /// Whether the line of sight to the tile is wanted too.
        bool withLine = true;
        bool operator==(const Pointer&) const = default;
    };
    /// The tile, or the unit's id, that "why not that one?" is asked about.
    using Question = std::variant<std::monostate, Tile, std::string>;

    /// The first is the one that single-unit views show.
    const std::vector<std::string>& units() const { return m_units; }
    bool contains(const std::string& id) const;
    void select(std::vector<std::string> ids);

    const std::optional<Pointer>& pointer() const { return m_pointer; }
    void point(std::optional<Pointer> pointer);
    /// Points without asking for the line of sight.
    void highlight(std::optional<Tile> tile) { point(tile ? std::optional(Pointer{*tile, false}) : std::nullopt); }
    /// At the one after that which is pointed at, or else the first.
    void pointAtNext(const std::vector<Tile>& tiles);

    const Question& question() const { return m_question; }
    void ask(Question question);

signals:
    void unitsChanged();
    void pointerChanged();
    void questionChanged();

private:
    std::vector<std::string> m_units;
    std::optional<Pointer> m_pointer;
    Question m_question;
};

} // namespace sandtable
