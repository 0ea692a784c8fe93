#pragma once

#include "widgets/common/controls.h"
#include "widgets/models/document/project_files.h"

#include <QLineEdit>

namespace sandtable {

/// Asks for an encounter's new name and its file's, or for a rulebook's name alone.
class RenameDialog : public QDialog {
    Q_OBJECT

public:
    RenameDialog(const ProjectFile& file, QWidget* parent);

    QString title() const { return m_title->text().trimmed(); }
    QString path() const;
    void accept() override;

private:
    QString m_oldPath;
    QLineEdit* m_title = new QLineEdit;
    QLineEdit* m_file = new QLineEdit;
    QLabel* m_fault = makeWrappingLabel({}, "fault", "renameFault");
};

} // namespace sandtable
