#include "app/session/moved_files.hpp"
#include "core/toml.hpp"
#include "correlation/job.hpp"
#include "io/text_encoding.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

namespace trigon::test {
namespace {

namespace fs = std::filesystem;
using app::Session;

std::vector<const JobKind*> kinds()
{
    return {&correlation::pairsKind(), &correlation::tripletsKind()};
}

std::string formatOne()
{
    return io::readTextFile(fs::path(__FILE__).replace_filename("format1.trigon"));
}

Session parse(std::string_view text, const fs::path& file = "/home/ada/work/a.trigon")
{
    return app::parseSession(text, file, kinds());
}

class SessionFileTest : public QObject {
    Q_OBJECT
private slots:
    void readsFormatOne()
    {
        const Session session = parse(formatOne());
        const Session::Workspace& workspace = session.workspaces.at(0);
        QCOMPARE(workspace.kind, &correlation::pairsKind());
        QVERIFY(workspace.current);
        QCOMPARE(workspace.directory, "/home/ada/work");
        QCOMPARE(workspace.jobFile, "/home/ada/work/survey.toml");
        QCOMPARE(workspace.job.at("bins.r.count").integer(), 9);
        QCOMPARE(workspace.display["quantity"].text(), "counts/DD");
        QCOMPARE(workspace.shown, session.results.at(0).file);
        const std::vector<fs::path> files{"/home/ada/data/points.csv",
                                          "/home/ada/work/results/survey.h5"};
        QCOMPARE(session.neededFiles(), files);
        QCOMPARE(app::sessionText(session, "/home/ada/work/a.trigon"), formatOne());
    }

    void filesFarAwayKeepTheirAbsoluteNames()
    {
        for (const char* far : {"/data/x.csv", "/home/other/x.csv", "/ssh:hpc/~/x.csv"}) {
            Session session = parse(formatOne());
            session.workspaces[0].job.setAt("data.file", far);
            const std::string text = app::sessionText(session, "/home/ada/work/deep/a.trigon");
            QCOMPARE(parse(text, "/mnt/b.trigon").neededFiles().front(), far);
        }
    }

    void anyTextStaysText()
    {
        const std::string text = "a\"\n[[result]]\nfile = '$(x)' \\ ζ";
        Session session = parse(formatOne());
        session.workspaces[0].title = text;
        session.workspaces[0].job.set(text, text);
        const Session again = parse(app::sessionText(session, "/home/ada/work/a.trigon"));
        QCOMPARE(again.workspaces.at(0).title, text);
        QCOMPARE(again.workspaces.at(0).job, session.workspaces[0].job);
        QCOMPARE(again.results.size(), 1U);
    }

    void refusesWithTheCause()
    {
        TRIGON_VERIFY_REFUSED("a.trigon: session format 2 is newer than format 1",
                              parse("trigon_session = 2\nworkspace = 'changed'"));
        TRIGON_VERIFY_REFUSED("no Trigon session", parse("kind = 'pairs'"));
        TRIGON_VERIFY_REFUSED("a.trigon:2:", parse("trigon_session = 1\n[[workspace"));
        TRIGON_VERIFY_REFUSED("\"pairs\"", parse("trigon_session = 1\n[[workspace]]\nkind='pair'"));
        TRIGON_VERIFY_REFUSED("job: ",
                              parse("trigon_session = 1\n[[workspace]]\nkind='pairs'\njob = 3"));
        TRIGON_VERIFY_REFUSED("file: ", parse("trigon_session = 1\n[[result]]\nfile = 3"));
    }

    void oneLocatedFileLeadsToTheOthers()
    {
        Scratch scratch;
        fs::create_directories(scratch / "new/work/results");
        fs::create_directories(scratch / "new/data");
        const fs::path result = scratch.write("new/work/results/survey.h5", "");
        const fs::path points = scratch.write("new/data/renamed.csv", "");
        Session session = parse(formatOne(), scratch / "old/work/a.trigon");
        app::noteMove(session, scratch / "old/data/points.csv", points);
        QCOMPARE(session.neededFiles(), (std::vector{points, result}));
        QCOMPARE(session.workspaces[0].shown, result);
        QCOMPARE(session.workspaces[0].directory, scratch / "new/work");
    }

    void aResultFindsItsInputBesideItself()
    {
        Scratch scratch;
        scratch.write("points.csv", "");
        const Value attributes = Value::Table{
            {"job_directory", "/no/such/folder"},
            {"job",
             "kind = 'pairs'\nmode = 'r'\nbins.r.edges = [1, 2]\ndata.file = '/a/points.csv'"}};
        const Job job = app::jobOfResult(scratch / "r.h5", attributes, kinds());
        QCOMPARE(job.directory, scratch.path());
        QVERIFY(job.toml().find("\"points.csv\"") != std::string::npos);
    }
};

const bool registered = registerTest<SessionFileTest>();

} // namespace
} // namespace trigon::test

#include "session_file_test.moc"
