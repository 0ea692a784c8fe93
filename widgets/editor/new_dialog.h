#pragma once

#include "core/model/encounter.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>

class QSpinBox;

namespace sandtable {

/// A rulebook that a new encounter can use.
struct RulebookOffer {
    QString title;
    Rulebook book;
    /// Empty for one that ships with the program, of which the encounter gets a copy.
    QString path = {};
};
std::vector<RulebookOffer> shippedRulebookOffers();
/// The first sentence of its description.
QString gistOf(const Rulebook& rulebook);

/// Asks how a new encounter starts: blank, on a rulebook or none, or as a copy of a sample.
class NewDialog : public QDialog {
    Q_OBJECT

public:
    NewDialog(std::vector<RulebookOffer> rulebooks, std::optional<std::size_t> chosen, QWidget* parent);

    /// A rulebook's file is named by its absolute path.
    Encounter encounter() const;

private:
    const RulebookOffer* chosenRulebook() const;
    void followRulebook();

    std::vector<RulebookOffer> m_rulebooks;
    QComboBox* m_rules = new QComboBox;
    QLineEdit* m_name = new QLineEdit;
    QComboBox* m_start = new QComboBox;
    QComboBox* m_grid = new QComboBox;
    QSpinBox* m_width = nullptr;
    QSpinBox* m_height = nullptr;
    QComboBox* m_theme = new QComboBox;
    QCheckBox* m_walled = new QCheckBox(tr("A wall &round the edge"));
};

} // namespace sandtable
