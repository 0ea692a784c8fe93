#include "widgets/models/document/document.h"

#include "core/editing/map_edits.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/model/field_path.h"
#include "core/scenario/validation.h"
#include "core/story/ink.h"
#include "widgets/art/conversions.h"
#include "widgets/models/document/checked_encounter.h"

#include <QDir>
#include <QFileInfo>
#include <QScopedValueRollback>

namespace sandtable {
namespace {

// Long enough that a stroke or a held key is checked once, short enough to feel immediate.
constexpr int checkDelayMs = 50;

} // namespace

Gesture newGesture()
{
    static std::uint64_t last = 0;
    return {++last};
}

Origins originsOf(const Encounter& encounter, const QString& path)
{
    const bool leadsToFile = !path.isEmpty() || QDir::isAbsolutePath(toQt(rulebookNameOf(encounter)));
    return {writeEncounter(encounter),
            encounter.rulebook && leadsToFile ? std::optional(writeRulebook(*encounter.rulebook)) : std::nullopt};
}

class Document::Step final : public QUndoCommand {
public:
    /// For a step that reads a file. They are swapped with the document's, as the patch is.
    struct Reading {
        std::optional<std::string> encounter;
        std::optional<std::optional<std::string>> rulebook;
    };

    Step(Document& document, const QString& name, Patch patch, Reading reading, Gesture gesture, bool continuesStep)
        : QUndoCommand(name)
        , m_document(document)
        , m_patch(std::move(patch))
        , m_reading(std::move(reading))
        , m_gesture(gesture)
        , m_continuesStep(continuesStep)
    {
    }

    void redo() override { swap(std::exchange(m_continuesStep, false)); }
    void undo() override
    {
        setObsolete(m_document.m_isAbandoning);
        swap(m_document.m_isAbandoning);
    }

    /// Takes `state` across the step, in either direction.
    void relink(Encounter& state, const std::function<void(Encounter&)>& change) const
    {
        Encounter thisSide = state;
        m_patch.swapWith(state);
        Encounter otherSide = state;
        change(thisSide);
        change(otherSide);
        m_patch = Patch(thisSide, std::move(otherSide));
    }

    Gesture gesture() const { return m_gesture; }
    int id() const override { return m_gesture == Gesture{} ? -1 : 0; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto& later = static_cast<const Step&>(*other);
        if (later.m_gesture != m_gesture)
            return false;
        Encounter start = m_document.m_encounter;
        Patch(later.m_patch).swapWith(start);
        m_patch.swapWith(start);
        m_patch = Patch(m_document.m_encounter, std::move(start));
        setObsolete(m_patch.isEmpty());
        return true;
    }

private:
    void swap(bool continuesStep)
    {
        if (m_reading.encounter)
            m_reading.encounter->swap(m_document.m_origins.encounter);
        if (m_reading.rulebook)
            m_reading.rulebook->swap(m_document.m_origins.rulebook);
        m_document.apply(m_patch, continuesStep);
    }

    Document& m_document;
    /// QUndoStack gives out only constant steps.
    mutable Patch m_patch;
    Reading m_reading;
    Gesture m_gesture;
    bool m_continuesStep;
};

Document::Document()
    : m_shelf(makeInkNarrator)
{
    m_checkTimer.setSingleShot(true);
    m_checkTimer.setInterval(checkDelayMs);
    connect(&m_checkTimer, &QTimer::timeout, this, &Document::check);
    connect(&m_storyFiles, &StoryFiles::changed, this, [this] {
        outdate();
        emit changed({.touchesFields = false});
    });
}

void Document::reset(Encounter encounter, const QString& path, StorySources carried, std::optional<Origins> origins)
{
    m_origins = origins ? std::move(*origins) : originsOf(encounter, path);
    m_fileProblems.clear();
    m_encounter = std::move(encounter);
    m_storyFiles.carry(std::move(carried));
    m_problems.clear();
    m_stories = {};
    outdate();
    setPath(path);
    m_history.clear();
    emit opened();
    emit changed({});
    check();
}

void Document::edit(const QString& stepName, const std::function<void(Encounter&)>& change, Gesture gesture)
{
    Encounter edited = m_encounter;
    change(edited);
    const bool isRelinked = rulebookNameOf(edited) != rulebookNameOf(m_encounter);
    if (Diagnostics unused; isRelinked && edited.rulebook == m_encounter.rulebook)
        attachRulebook(edited, m_path.toStdString(), unused);
    if (isRelinked)
        yieldNewDefaults(edited);
    Step::Reading reading;
    if (isRelinked || (edited.rulebook && !m_encounter.rulebook))
        reading.rulebook.emplace(originsOf(edited, m_path).rulebook);
    Patch patch(m_encounter, std::move(edited));
    if (patch.isEmpty()) {
        // A stroke goes on over tiles that it leaves as they are, and checking a large map there would stall it.
        if (gesture != Gesture{} && m_checkTimer.isActive())
            m_checkTimer.start();
        return;
    }
    const bool continuesStep = std::exchange(m_lastGesture, gesture) == gesture && gesture != Gesture{};
    m_history.push(new Step(*this, stepName, std::move(patch), std::move(reading), gesture, continuesStep));
}

void Document::reload(Encounter encounter, Origins origins)
{
    Patch patch(m_encounter, std::move(encounter));
    if (patch.isEmpty()) {
        m_origins = std::move(origins);
        return;
    }
    Step::Reading reading;
    if (origins.encounter != m_origins.encounter)
        reading.encounter = std::move(origins.encounter);
    if (origins.rulebook != m_origins.rulebook)
        reading.rulebook.emplace(std::move(origins.rulebook));
    m_lastGesture = Gesture{};
    m_history.push(new Step(*this, tr("Reload"), std::move(patch), std::move(reading), Gesture{}, false));
}

void Document::markSaved(const QString& path, Origins origins, const std::function<void(Encounter&)>& relink)
{
    m_origins = std::move(origins);
    if (relink) {
        const auto stepAt = [this](int index) { return static_cast<const Step*>(m_history.command(index)); };
        Encounter state = m_encounter;
        for (int index = m_history.index(); index-- > 0;)
            stepAt(index)->relink(state, relink);
        state = m_encounter;
        for (int index = m_history.index(); index < m_history.count(); ++index)
            stepAt(index)->relink(state, relink);
        relink(m_encounter);
        outdate();
    }
    setPath(path);
    m_history.setClean();
    if (relink)
        emit changed({});
    emit saved();
}

void Document::adoptRulebook(Rulebook rulebook, std::string origin)
{
    const bool differs = m_encounter.rulebook != rulebook;
    m_encounter.rulebook = std::move(rulebook);
    m_origins.rulebook = std::move(origin);
    m_hasUnannouncedRulebook = m_hasUnannouncedRulebook || differs;
    announceRulebook();
    emit rulebookAdopted();
}

void Document::setInView(bool isInView)
{
    m_isInView = isInView;
    announceRulebook();
}

void Document::announceRulebook()
{
    if (!m_isInView || !std::exchange(m_hasUnannouncedRulebook, false))
        return;
    outdate();
    resolveUnits();
    emit changed({});
}

void Document::setFileProblems(Diagnostics problems)
{
    if (std::exchange(m_fileProblems, std::move(problems)) != m_fileProblems && !isCheckPending())
        finishCheck(m_stories);
}

void Document::abandon(Gesture gesture)
{
    if (!m_history.canUndo() || m_history.canRedo()
        || static_cast<const Step*>(m_history.command(m_history.index() - 1))->gesture() != gesture)
        return;
    const QScopedValueRollback abandoning(m_isAbandoning, true);
    m_history.undo();
}

void Document::reloadSprites()
{
    m_sprites.setFolder(folder());
    resolveUnits();
    emit spritesReloaded();
}

void Document::setPath(const QString& path)
{
    m_path = path;
    reloadSprites();
    emit pathChanged();
}

QString Document::folder() const
{
    return m_path.isEmpty() ? QString() : QFileInfo(m_path).absolutePath();
}

QString Document::title() const
{
    if (const std::string name = resolve(m_encounter).name; !name.empty())
        return toQt(name).simplified();
    return m_path.isEmpty() ? tr("Untitled") : QFileInfo(m_path).completeBaseName();
}

void Document::apply(Patch& patch, bool continuesStep)
{
    patch.swapWith(m_encounter);
    outdate();
    if (patch.touchesFields())
        resolveUnits();
    emit changed({patch.touchesFields(), continuesStep});
}

void Document::resolveUnits()
{
    m_units.clear();
    for (const UnitEntry& unit : m_encounter.units)
        m_units.push_back(resolve(m_encounter, unit));
    m_unitArt = m_sprites.artOf(m_units);
}

void Document::outdate()
{
    m_scenario.reset();
    m_storyJob.cancel();
    m_checkTimer.start();
}

void Document::check()
{
    m_checkTimer.stop();
    const StorySources& sources = m_storyFiles.read(m_encounter, m_path);
    if (sources.empty()) {
        finishCheck({});
        return;
    }
    m_isOpeningStories = true;
    m_storyJob.start([this, encounter = m_encounter, sources](const std::stop_token& stop, const auto& post) {
        post([this, stories = m_shelf.open(encounter, sources, stop)] { finishCheck(stories); });
    });
}

void Document::finishCheck(OpenedStories stories)
{
    m_isOpeningStories = false;
    m_stories = std::move(stories);
    m_problems.clear();
    m_scenario = checkEncounter(m_encounter, m_problems, m_stories.dialogues);
    append(m_problems, m_stories.diagnostics);
    if (Diagnostics reasons = whyRulebookIsMissing(m_encounter, m_path); !reasons.empty())
        m_problems = std::move(reasons);
    if (hasErrors(m_problems))
        m_scenario.reset();
    append(m_problems, m_fileProblems);
    append(m_problems, unknownKeyWarnings(m_encounter));
    for (std::size_t index = 0; index < m_units.size(); ++index) {
        const std::string& sprite = m_units[index].sprite;
        if (sprite.empty() || m_sprites.has(sprite))
            continue;
        const QString message = tr("\"%1\" is neither a built-in sprite nor a PNG file of up to 2048 x 2048 that can "
                                   "be read, so another is shown");
        m_problems.push_back(
            warningAt(pathTo(Owner::ofUnit(index), "sprite"), message.arg(toQt(sprite)).toStdString()));
    }
    emit checked();
}

} // namespace sandtable
