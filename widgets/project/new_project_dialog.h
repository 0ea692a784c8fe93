#pragma once

#include "widgets/common/controls.h"
#include "widgets/editor/new_dialog.h"

namespace sandtable {

/// Asks for a project's name, place and rules, and makes its folder when accepted.
class NewProjectDialog : public QDialog {
    Q_OBJECT

public:
    /// With a sample, it begins on a copy of that campaign.
    NewProjectDialog(std::optional<std::size_t> sample, QWidget* parent);

    QString folder() const;
    void accept() override;

private:
    /// Empty while a rulebook is chosen.
    std::optional<std::size_t> chosenSample() const;
    void describe();
    void complain(const QString& text);

    std::vector<RulebookOffer> m_rulebooks;
    QLineEdit* m_name = new QLineEdit;
    QLineEdit* m_place = new QLineEdit;
    QComboBox* m_start = new QComboBox;
    QLabel* m_about = makeWrappingLabel({}, "muted", "aboutTheProject");
};

} // namespace sandtable
