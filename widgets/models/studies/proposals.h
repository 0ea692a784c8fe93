#pragma once

#include "widgets/models/studies/lab.h"

namespace sandtable {

/// What studies propose: the one that the map shows as ghosts, and the last one that was applied.
class Proposals : public QObject {
    Q_OBJECT

public:
    struct Applied {
        /// The study that proposed it, with its findings as they were.
        StudyKind kind = StudyKind::Tune;
        Findings findings;
        ScenarioPtr before;
        Proposal proposal;
    };

    Proposals(Document& document, Lab& lab);

    /// Whether the document is still as the study found it, or as one of its proposals left it.
    bool canApply(StudyKind kind) const;
    bool isApplied(const Proposal& proposal) const;
    /// As one undo step.
    void apply(StudyKind kind, const Proposal& proposal);
    /// Null unless the document is now as it left it.
    const Applied* lastApplied() const;

    /// Null for none.
    const ScenarioPtr& shown() const { return m_shown; }
    void show(ScenarioPtr proposed);

signals:
    void changed();

private:
    Document& m_document;
    Lab& m_lab;
    ScenarioPtr m_shown;
    std::optional<Applied> m_applied;
};

} // namespace sandtable
