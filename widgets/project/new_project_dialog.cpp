#include "widgets/project/new_project_dialog.h"

#include "widgets/models/project/new_files.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QSettings>

namespace sandtable {
namespace {

constexpr auto placeSetting = "files/projectsFolder";

// Last comes the first of them without its examples, which would only be in the way of a game that has its own.
std::vector<RulebookOffer> rulebooksToStartFrom()
{
    std::vector<RulebookOffer> offers = shippedRulebookOffers();
    Rulebook blank = offers.front().book;
    blank.unitTypes.clear();
    blank.catalogs[indexOf(Catalog::KnownAttacks)].clear();
    blank.settings.values["description"] =
        NewProjectDialog::tr("Two formulas to replace and some terrain, with no unit types.").toStdString();
    offers.push_back({NewProjectDialog::tr("Blank"), std::move(blank)});
    return offers;
}

} // namespace

NewProjectDialog::NewProjectDialog(std::optional<std::size_t> sample, QWidget* parent)
    : QDialog(parent)
    , m_rulebooks(rulebooksToStartFrom())
{
    setWindowTitle(sample ? tr("Make Your Copy of the Sample") : tr("New Project"));
    setProperty("helpTopic", "projects.md");
    setFixedWidth(480);
    m_name->setObjectName("projectName");
    m_name->setMaxLength(50);
    m_place->setObjectName("projectPlace");
    m_place->setText(QDir::toNativeSeparators(QSettings().value(placeSetting, QDir::homePath()).toString()));
    QPushButton* browse = makePlainButton("browse", tr("&Browse…"));
    m_start->setObjectName("projectStart");
    for (const RulebookOffer& offer : m_rulebooks)
        m_start->addItem(tr("Rules: %1").arg(offer.title));
    for (const SampleCampaign& campaign : sampleCampaigns())
        m_start->addItem(tr("Sample campaign: %1").arg(campaign.title));
    if (sample)
        m_start->setCurrentIndex(static_cast<int>(m_rulebooks.size() + *sample));
    m_about->setAlignment(Qt::AlignTop);
    m_about->setContentsMargins({});
    m_about->setFixedHeight(7 * fontMetrics().lineSpacing());

    auto* form = new QFormLayout(this);
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("In the folder"), makeRow(nullptr, noMargins, {{m_place, 1}, browse}));
    form->addRow(tr("&Start from"), m_start);
    form->addRow(m_about);
    form->addRow(makeDialogButtons(*this, tr("Create")));
    connect(browse, &QPushButton::clicked, this, [this] {
        if (const QString place =
                QFileDialog::getExistingDirectory(this, tr("Where to Put the Project"), m_place->text());
            !place.isEmpty())
            m_place->setText(QDir::toNativeSeparators(place));
    });
    connect(m_start, &QComboBox::currentIndexChanged, this, &NewProjectDialog::describe);
    connect(m_name, &QLineEdit::textChanged, this, &NewProjectDialog::describe);
    describe();
}

std::optional<std::size_t> NewProjectDialog::chosenSample() const
{
    const auto index = static_cast<std::size_t>(m_start->currentIndex());
    return index >= m_rulebooks.size() ? std::optional(index - m_rulebooks.size()) : std::nullopt;
}

QString NewProjectDialog::folder() const
{
    QString place = QDir::fromNativeSeparators(m_place->text().trimmed());
    if (place == "~" || place.startsWith("~/"))
        place.remove(0, 2);
    const QString name = m_name->text().trimmed();
    return QDir::cleanPath(
        QDir(QDir::home().filePath(place)).filePath(name.isEmpty() ? m_name->placeholderText() : name));
}

void NewProjectDialog::describe()
{
    const std::optional<std::size_t> sample = chosenSample();
    m_name->setPlaceholderText(sample ? sampleCampaigns()[*sample].title : tr("My Campaign"));
    setFlag(*m_about, "wrong", false);
    m_about->setText(sample ? sampleCampaigns()[*sample].description
                            : tr("A project is a folder of encounters. They share one rulebook, which is yours to "
                                 "change.\n\n%1")
                                  .arg(gistOf(m_rulebooks[static_cast<std::size_t>(m_start->currentIndex())].book)));
}

void NewProjectDialog::complain(const QString& text)
{
    m_about->setText(text);
    setFlag(*m_about, "wrong", true);
}

void NewProjectDialog::accept()
{
    if (const QString fault = faultOfFileName(m_name->text()); !fault.isEmpty()) {
        complain(tr("The name is the folder's too, so it %1").arg(fault));
        return;
    }
    const std::optional<std::size_t> sample = chosenSample();
    const Result<void> made = sample
        ? copyProject(sampleCampaigns()[*sample], folder())
        : createProject(folder(), m_rulebooks[static_cast<std::size_t>(m_start->currentIndex())].book);
    if (!made) {
        complain(QDir::toNativeSeparators(toQt(made.error().file)) + ": " + placeAndCause(made.error()));
        return;
    }
    QSettings().setValue(placeSetting, QFileInfo(folder()).path());
    QDialog::accept();
}

} // namespace sandtable
