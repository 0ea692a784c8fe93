#pragma once

#include "widgets/models/workspace.h"

#include <QTableView>

namespace sandtable {

/// For each attacker and target at the start: the hit chance, the damage and the hits to a knock-out.
class MatchupTable : public QTableView {
    Q_OBJECT

public:
    explicit MatchupTable(Workspace& workspace);

private:
    class Model;
};

} // namespace sandtable
