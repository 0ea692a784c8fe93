#include "widgets/lab/run_list.h"

#include "core/lab/findings/batch_findings.h"
#include "widgets/common/controls.h"
#include "widgets/common/note_list.h"

namespace sandtable {

QWidget* makeRunList(Lab& lab)
{
    auto* whole = new QWidget;
    whole->setFixedWidth(205);
    QLabel* title = makeWrappingLabel({}, "headline", "runListTitle");
    auto* list = new NoteList("runList", Lab::tr("Battles to watch"));
    QAction* close = makeAction(whole, {"closeRunList", Lab::tr("Close"), Lab::tr("Close this list"), "cross"},
                                [&lab] { lab.closeListing(); });

    QBoxLayout* top = makeRow(nullptr, {}, {{title, 1}, {makeButton(close), 0, Qt::AlignTop}});
    makeColumn(whole, noGaps, {top, {list, 1}});
    whole->hide();

    QObject::connect(list, &NoteList::chosen, whole, [&lab](std::size_t row) {
        if (const auto& listing = lab.listing(); listing && row < listing->runs.size())
            lab.watch(*listing, listing->runs[row].result.run, listing->runs[row].step);
    });
    QObject::connect(&lab, &Lab::listingChanged, whole, [=, &lab] {
        const std::optional<Lab::Listing>& listing = lab.listing();
        whole->setVisible(listing.has_value());
        if (!listing)
            return;
        std::vector<Note> notes;
        for (const auto& [result, count, step] : listing->runs)
            notes.push_back({.title = step > 0 ? Lab::tr("Run %1, step %2").arg(result.run).arg(step)
                                               : Lab::tr("Run %1").arg(result.run),
                             .aside = count > 1 ? QString::number(count) : QString(),
                             .detail = toQt(describe(*listing->scenario, result))});
        if (notes.empty() || notes.size() == Lab::mostListed)
            notes.push_back({.detail = notes.empty() ? Lab::tr("There are none.")
                                                     : Lab::tr("These are the first %1.").arg(notes.size())});
        title->setText(listing->title);
        list->setNotes(std::move(notes));
        list->scrollToTop();
    });
    return whole;
}

} // namespace sandtable
