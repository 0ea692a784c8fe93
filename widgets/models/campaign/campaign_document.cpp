#include "widgets/models/campaign/campaign_document.h"

#include "core/files/campaigns/campaign_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/story_files.h"
#include "core/files/text/file_writing.h"
#include "widgets/art/conversions.h"

#include <QFileInfo>

namespace sandtable {
namespace {

constexpr auto campaignCopySuffix = ".campaign";

QString titleOfCampaign(const Campaign& campaign)
{
    return campaign.name.empty() ? CampaignDocument::tr("Campaign") : toQt(campaign.name);
}

QString firstErrorIn(const Diagnostics& problems)
{
    return placeAndCause(*std::ranges::find(problems, Severity::Error, &Diagnostic::severity));
}

} // namespace

// Undo and redo are one swap.
class CampaignDocument::Step final : public QUndoCommand {
public:
    /// A step that reads a file swaps the origin too, so that undoing it never counts as an edit of the newer file.
    Step(CampaignDocument& document, const QString& name, Campaign campaign, std::optional<std::string> origin,
         Gesture gesture)
        : QUndoCommand(name)
        , m_document(document)
        , m_campaign(std::move(campaign))
        , m_origin(std::move(origin))
        , m_gesture(gesture)
    {
    }

    void redo() override
    {
        std::swap(m_document.m_held.campaign, m_campaign);
        if (m_origin)
            std::swap(m_document.m_held.origin, *m_origin);
        emit m_document.changed();
    }

    void undo() override { redo(); }
    int id() const override { return m_gesture == Gesture{} ? -1 : 1; }
    bool mergeWith(const QUndoCommand* next) override { return static_cast<const Step*>(next)->m_gesture == m_gesture; }

private:
    CampaignDocument& m_document;
    Campaign m_campaign;
    std::optional<std::string> m_origin;
    Gesture m_gesture;
};

std::string CampaignDocument::OnDisk::contents() const
{
    return campaign ? writeCampaign(*campaign) : std::string();
}

CampaignDocument::CampaignDocument(const QString& path)
    : m_path(QFileInfo(path).absoluteFilePath())
    , m_disk(readDisk())
    , m_held{m_disk.campaign.value_or(Campaign{.name = {}, .carry = {true, true, true}}), m_disk.contents()}
    , m_watcher([this] { compareWithDisk(); })
    , m_copy(campaignCopySuffix, [this] { writeAutosave(); })
{
    m_watcher.watch({m_path});
    connect(this, &CampaignDocument::changed, this, [this] { m_copy.schedule(); });
    connect(&m_history, &QUndoStack::cleanChanged, this,
            [this](bool isClean) { isClean ? m_copy.discard() : m_copy.schedule(); });
}

// A history becomes clean as it is destroyed, which must not take the copy of unsaved work with it.
CampaignDocument::~CampaignDocument()
{
    m_history.disconnect();
}

QString CampaignDocument::title() const
{
    return titleOfCampaign(campaign());
}

Diagnostics CampaignDocument::problems() const
{
    Diagnostics problems = m_disk.problems;
    if (!m_disk.exists && !m_held.origin.empty())
        problems.push_back(warningAt({}, "the file is no longer there; saving brings it back"));
    if (m_disk.campaign && m_disk.contents() != m_held.origin)
        problems.push_back(warningAt({}, "another program has changed the file; saving asks which version to keep"));
    attributeTo(problems, m_path.toStdString());
    return problems;
}

void CampaignDocument::edit(const QString& stepName, const std::function<void(Campaign&)>& change, Gesture gesture)
{
    Campaign edited = campaign();
    change(edited);
    if (edited != campaign())
        m_history.push(new Step(*this, stepName, std::move(edited), {}, gesture));
}

CampaignDocument::OnDisk CampaignDocument::readDisk() const
{
    OnDisk disk{QFileInfo::exists(m_path)};
    if (!disk.exists)
        return disk;
    Result<std::string> text = readOrdinaryFile(m_path.toStdString(), &disk.problems);
    disk.isEncodingInDoubt = !disk.problems.empty();
    if (text) {
        disk.text = std::move(*text);
        disk.campaign = readCampaign(disk.text, disk.problems);
    } else {
        disk.problems.push_back(text.error());
    }
    return disk;
}

bool CampaignDocument::isEdited() const
{
    return m_held.origin.empty() ? isModified() : writeCampaign(campaign()) != m_held.origin;
}

std::optional<CampaignDocument::Obstacle> CampaignDocument::lossBySaving() const
{
    using Kind = Obstacle::Kind;
    const OnDisk disk = readDisk();
    if (!disk.exists)
        return std::nullopt;
    if (!disk.campaign)
        return Obstacle{Kind::Unreadable, firstErrorIn(disk.problems), disk.text};
    if (disk.contents() != m_held.origin)
        return Obstacle{Kind::Newer, {}, disk.text};
    if (hasComments(disk.text))
        return Obstacle{Kind::Comments, {}, disk.text};
    return disk.isEncodingInDoubt ? std::optional(Obstacle{Kind::Encoding, {}, disk.text}) : std::nullopt;
}

std::optional<CampaignDocument::Obstacle> CampaignDocument::save(const std::optional<Obstacle>& accepted)
{
    const auto refusal = [](const Diagnostic& error) {
        return Obstacle{Obstacle::Kind::Refused, placeAndCause(error)};
    };
    const std::string contents = writeCampaign(campaign());
    if (readDisk().contents() != contents) {
        // No question is asked for a save that would then be refused, and nothing is written that would not open.
        if (Diagnostics found; !readCampaign(contents, found))
            return Obstacle{Obstacle::Kind::Refused, firstErrorIn(found)};
        if (const Result<void> writable = checkWritable(m_path.toStdString()); !writable)
            return refusal(writable.error());
        if (std::optional<Obstacle> loss = lossBySaving(); loss && loss != accepted)
            return loss;
        if (const Result<void> written = writeTextFile(m_path.toStdString(), contents); !written)
            return refusal(written.error());
    }
    m_held.origin = contents;
    m_disk = readDisk();
    m_watcher.watch({m_path});
    m_history.setClean();
    emit changed();
    return std::nullopt;
}

void CampaignDocument::reload()
{
    m_disk = readDisk();
    if (!m_disk.campaign)
        return;
    m_history.push(new Step(*this, tr("Reload"), *m_disk.campaign, m_disk.contents(), {}));
    m_history.setClean();
    emit noticed(tr("Reloaded %1, which another program changed. Undo brings back what was here.")
                     .arg(QFileInfo(m_path).fileName()));
}

void CampaignDocument::compareWithDisk()
{
    m_watcher.watch({m_path});
    const OnDisk before = std::exchange(m_disk, readDisk());
    if (before.exists == m_disk.exists && before.text == m_disk.text)
        return;
    const QString name = QFileInfo(m_path).fileName();
    if (!m_disk.campaign) {
        // The window has the only good copy, so closing it must ask.
        if (!m_held.origin.empty())
            m_history.resetClean();
        emit noticed(m_disk.exists
                         ? tr("%1 has a fault, and was not reloaded: %2.").arg(name, firstErrorIn(m_disk.problems))
                         : tr("%1 is no longer there.").arg(name));
    } else if (m_disk.campaign == campaign()) {
        m_held.origin = m_disk.contents();
        m_history.setClean();
    } else if (m_disk.contents() != m_held.origin && !isEdited()) {
        reload();
    } else if (m_disk.contents() != m_held.origin) {
        emit noticed(tr("Another program has changed %1, and so have you. Saving asks which to keep.").arg(name));
    }
    emit changed();
}

bool CampaignDocument::writeAutosave()
{
    if (!isModified())
        return false;
    const Result<void> saved =
        m_copy.write(writeCampaign(campaign()), {{"path", m_path}, {"campaign", toQt(m_held.origin)}});
    if (!saved)
        emit noticed(tr("Autosave failed: %1").arg(toQt(toText(saved.error()))));
    return saved.has_value();
}

std::vector<CampaignDocument::Leftover> CampaignDocument::leftovers()
{
    std::vector<Leftover> found;
    for (const QString& file : AutosaveCopy::abandoned(campaignCopySuffix)) {
        Diagnostics unused;
        const std::optional<Campaign> campaign = readCampaign(AutosaveCopy::textOf(file), unused);
        if (const QString path = AutosaveCopy::originsOf(file).value("path").toString(); campaign && !path.isEmpty())
            found.push_back({file, path, titleOfCampaign(*campaign)});
    }
    return found;
}

void CampaignDocument::removeLeftover(const Leftover& leftover)
{
    AutosaveCopy::remove(leftover.file);
}

void CampaignDocument::recover(const Leftover& leftover)
{
    Diagnostics unused;
    std::optional<Campaign> campaign = readCampaign(AutosaveCopy::textOf(leftover.file), unused);
    if (!campaign)
        return;
    const QString origin = AutosaveCopy::originsOf(leftover.file).value("campaign").toString();
    m_history.push(new Step(*this, tr("Recover"), std::move(*campaign), origin.toStdString(), {}));
    if (writeAutosave())
        removeLeftover(leftover);
}

} // namespace sandtable
