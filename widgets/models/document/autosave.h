#pragma once

#include "widgets/models/document/autosave_copy.h"
#include "widgets/models/document/document.h"

namespace sandtable {

/// Keeps a copy of unsaved work in the application's data folder, and finds the copies that a crash left behind.
class Autosave : public QObject {
    Q_OBJECT

public:
    struct Leftover {
        /// The copy itself.
        QString file;
        Encounter encounter;
        /// Where the work came from; empty if it was never saved.
        QString path;
        Origins origins = {};
    };

    /// `contents` gives what a save would write now.
    Autosave(Document& document, std::function<Encounter()> contents);

    /// Newest first, without those of windows that are still open.
    static std::vector<Leftover> leftovers();
    static void remove(const QString& file);
    /// Opens it as modified. The old copy goes once this window has made its own.
    void recover(const Leftover& leftover);
    /// For when the user has chosen to lose the changes.
    void discard();

signals:
    void written();
    void failed(const QString& message);

private:
    bool write();

    Document& m_document;
    std::function<Encounter()> m_contents;
    AutosaveCopy m_copy;
};

} // namespace sandtable
