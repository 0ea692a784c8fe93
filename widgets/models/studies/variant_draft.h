#pragma once

#include "widgets/models/document/document.h"

#include <QSet>

namespace sandtable {

/// Makes variants with the ordinary editor. Edits are taken back by undoing them, and kept as one step in their place.
class VariantDraft : public QObject {
    Q_OBJECT

public:
    explicit VariantDraft(Document& document);

    /// The variant that the document is for now; empty while it is the encounter itself.
    const std::optional<std::string>& name() const { return m_name; }
    /// With the changes of any variant of that name that still fit.
    void begin(const std::string& name);
    /// Puts the encounter back, with the variant kept. After a refusal the draft goes on.
    Result<void> finish();
    /// Redo takes the draft up again, as it does after undoing past its beginning.
    void discard();
    /// The document as `finish` would leave it.
    Encounter asIfFinished() const;
    /// Until it ends, every tab that shares the rulebook has those changes too, and would save them.
    bool changesTheRulebook() const;

    /// The edits from this step of the history on can be kept: none of them is one of `edit`'s.
    int earliestStep() const;
    /// A refusal changes nothing.
    Result<void> keepEditsSince(int step, const std::string& name);
    /// For any other change to the variants.
    void edit(const QString& stepName, const std::function<void(Encounter&)>& change);
    Result<void> keep(const std::string& name, const Encounter& wanted);

signals:
    /// A draft has begun or ended.
    void changed();

private:
    /// A draft that has ended, while its edits can still be redone.
    struct Undone {
        std::string name;
        int steps = 0;
        const QUndoCommand* lastStep = nullptr;
    };

    void end();
    void followHistory(int index);

    Document& m_document;
    std::optional<std::string> m_name;
    /// Places in the history: of the encounter itself, and of the variant as the draft began.
    int m_baseStep = 0;
    int m_firstStep = 0;
    Encounter m_base;
    std::optional<Undone> m_undone;
    bool m_isFinishing = false;
    QSet<QString> m_ownSteps;
};

} // namespace sandtable
