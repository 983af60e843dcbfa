//! The Maven goal `image`, and what the test of Gradle's `nestImage` shares with it.

use std::fs;

use nestjar_tests::images::{self, BaseImage, Container, PASSWORD, Registry, Security, USER};
use nestjar_tests::{Outcome, Run, Sandbox};

use crate::builds::{self, BOOT_4};
use crate::reactor::{Module, Reactor, nestjar_with, spring_boot};

/// A registry on loopback with TLS and a password, and a base image in `shared/base`.
pub struct ImageTarget<'s> {
    sandbox: &'s Sandbox,
    registry: Registry,
}

impl<'s> ImageTarget<'s> {
    pub fn start(sandbox: &'s Sandbox) -> Option<Self> {
        let registry = images::has_tools().then(|| Registry::start(&Security::Password))?;
        BaseImage::with_pretend_java("25").write(&sandbox.path("shared/base"));
        fs::copy(registry.certificate(), sandbox.path("shared/authority.pem")).unwrap();
        Some(Self { sandbox, registry })
    }

    pub fn reference(&self) -> String {
        format!("{}/app:1", self.registry.host)
    }

    /// Asserts that the image has the settings that both builds give, and that no log has the
    /// password.
    pub fn assert_pushed(&self, build: Outcome) {
        let build = build.exits(0).stdout_has("sha256:");
        assert!(!build.stdout.contains(PASSWORD) && !build.stderr.contains(PASSWORD));
        let mut tags = self.registry.tags("app");
        tags.sort();
        assert_eq!(tags, ["1", "stable"]);

        let layout = self.sandbox.path("pulled");
        self.registry.save("app:stable", &layout).succeeds();
        let Container { root, config, .. } = Container::unpack(&layout, &self.sandbox.path("root"));
        assert_eq!(config["Cmd"][0], "--quiet");
        assert_eq!(config["Labels"]["team"], "notes");
        assert!(config["User"].as_str().unwrap().starts_with("1234"));
        assert!(config["ExposedPorts"]["8080/tcp"].is_object());
        assert!(config["Env"].to_string().contains("MODE=test"));
        assert!(
            config["Entrypoint"]
                .to_string()
                .contains("-Dgreeting=two words"),
            "{config}"
        );
        assert!(root.join("data").is_dir());
        assert!(root.join("notices/NOTICE.txt").is_file());
    }
}

#[test]
fn maven_pushes_an_image_with_the_login_in_its_settings() {
    let sandbox = builds::sandbox();
    let Some(target) = ImageTarget::start(&sandbox) else {
        return;
    };
    let mut reactor = Reactor::new(&sandbox, "build", BOOT_4);
    let configuration = "<from><image>oci:../../shared/base</image></from>
        <to><image>oci:overridden</image><tags><tag>stable</tag></tags></to>
        <container>
          <jvmFlags><jvmFlag>-Dgreeting=two words</jvmFlag></jvmFlags>
          <args><arg>--quiet</arg></args><environment><MODE>test</MODE></environment>
          <labels><team>notes</team></labels><ports><port>8080</port></ports><user>1234</user>
          <writable><path>/data</path></writable>
        </container>
        <extraDirectories><paths>
          <path><from>../../shared/extra</from><into>/notices</into></path>
          <path>../../shared/webapp</path>
        </paths></extraDirectories>
        <caCertificates>../../shared/authority.pem</caCertificates>";
    let image = "<execution><id>image</id><goals><goal>image</goal></goals></execution>";
    reactor.add(&Module {
        name: "app",
        plugins: &(nestjar_with(configuration, image) + &spring_boot("")),
        ..Module::default()
    });
    // As global settings, so that a mirror in the developer's own still counts.
    let settings = format!(
        "<settings><servers><server><id>{}</id><username>{USER}</username>
         <password>{PASSWORD}</password></server></servers></settings>",
        target.registry.host
    );
    sandbox.write("build/settings.xml", settings);
    target.assert_pushed(reactor.build(&format!(
        "package -Dmaven.test.skip --global-settings settings.xml -Dnestjar.to.image={}",
        target.reference()
    )));
    assert!(sandbox.path("root/index.html").is_file());
}
