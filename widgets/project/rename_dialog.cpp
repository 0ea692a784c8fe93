#include "widgets/project/rename_dialog.h"

#include "core/files/encounters/file_links.h"
#include "widgets/models/project/new_files.h"

#include <QDir>
#include <QFormLayout>

namespace sandtable {

RenameDialog::RenameDialog(const ProjectFile& file, QWidget* parent)
    : QDialog(parent)
    , m_oldPath(file.path)
{
    setWindowTitle(tr("Rename"));
    setProperty("helpTopic", "projects.md#renaming-copying-and-finding");
    setMinimumWidth(360);
    m_title->setMaxLength(50);
    m_title->setText(file.title);
    m_title->selectAll();
    m_file->setObjectName("fileName");
    m_file->setText(QFileInfo(file.path).fileName());
    // Every encounter names its rulebook's file, and some may be outside the project.
    m_file->setEnabled(file.kind == ProjectFile::Kind::Encounter);
    m_fault->hide();
    auto* form = new QFormLayout(this);
    form->addRow(tr("&Name"), m_title);
    form->addRow(tr("&File"), m_file);
    form->addRow(m_fault);
    form->addRow(makeDialogButtons(*this, tr("Rename")));
    if (m_file->isEnabled() && QFileInfo(file.path).completeBaseName().startsWith(fileStemFor(file.title)))
        connect(m_title, &QLineEdit::textEdited, this, [this] {
            if (!m_file->isModified())
                m_file->setText(fileStemFor(title()) + ".json");
        });
}

QString RenameDialog::path() const
{
    const QString name = m_file->text().trimmed();
    return QFileInfo(m_oldPath).dir().filePath(name.endsWith(".json", Qt::CaseInsensitive) ? name : name + ".json");
}

void RenameDialog::accept()
{
    const QString name = m_file->text().trimmed();
    m_fault->clear();
    if (title().isEmpty() || name.isEmpty())
        m_fault->setText(tr("It needs a name, and so does its file."));
    else if (const QString fault = faultOfFileName(name); !fault.isEmpty())
        m_fault->setText(tr("A file's name %1").arg(fault));
    else if (QFileInfo::exists(path()) && !isSameFile(path().toStdString(), m_oldPath.toStdString()))
        m_fault->setText(tr("There is a file named %1 already.").arg(QFileInfo(path()).fileName()));
    m_fault->setVisible(!m_fault->text().isEmpty());
    if (m_fault->text().isEmpty())
        QDialog::accept();
}

} // namespace sandtable
