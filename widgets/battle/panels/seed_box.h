#pragma once

#include "widgets/models/playback/branches.h"

#include <QLineEdit>
#include <QWidget>

namespace sandtable {

/// The seed of the shown battle and of the odds. Its one action picks a new seed.
class SeedBox : public QWidget {
    Q_OBJECT

public:
    explicit SeedBox(Branches& branches);

private:
    std::uint64_t shownSeed() const;
    void refresh();

    Branches& m_branches;
    QLineEdit* m_edit = new QLineEdit;
};

} // namespace sandtable
